//! Draws without a window, into pixels on the host.

use super::{Overlay, Renderer, Scene, target_usage};
use crate::gpu::{Gpu, GpuError, LightBuffers, PassTimer, Readback};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Rows are read back in bands, since the largest picture would not fit in one buffer.
const BAND_ROWS: u32 = 1024;

/// sRGB pixels, row by row from the top.
pub struct Picture {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

pub struct Offscreen {
    pub gpu: Gpu,
    pub renderer: Renderer,
    pub target: wgpu::Texture,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self, GpuError> {
        let target = gpu.texture(size, FORMAT, target_usage(gpu) | wgpu::TextureUsages::COPY_SRC);
        Ok(Self { gpu: gpu.clone(), renderer: Renderer::new(gpu, FORMAT)?, target })
    }

    pub async fn picture(&mut self, frame: (&Scene, &Overlay), light: &LightBuffers<'_>) -> Result<Picture, GpuError> {
        let mut encoder = self.gpu.encoder();
        self.renderer.draw(&mut encoder, &mut PassTimer::default(), &self.target, frame, light);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check()?;
        self.read().await
    }

    /// The target's pixels.
    pub async fn read(&self) -> Result<Picture, GpuError> {
        let (width, height) = (self.target.width(), self.target.height());
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let (mut readback, mut pixels) = (Readback::default(), Vec::with_capacity((width * height) as usize));
        for y in (0..height).step_by(BAND_ROWS as usize) {
            let band = wgpu::Extent3d { width, height: BAND_ROWS.min(height - y), depth_or_array_layers: 1 };
            let mut encoder = self.gpu.encoder();
            readback.request_with(&self.gpu, &mut encoder, u64::from(stride * band.height), |encoder, buffer| {
                let source = wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z: 0 },
                    ..self.target.as_image_copy()
                };
                let layout =
                    wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
                encoder.copy_texture_to_buffer(source, wgpu::TexelCopyBufferInfo { buffer, layout }, band);
            });
            readback
                .finish(&self.gpu, encoder, |bytes| {
                    let rgba = bytes.chunks(stride as usize).flat_map(|row| row.chunks(4).take(width as usize));
                    pixels.extend(rgba.map(|pixel| [pixel[0], pixel[1], pixel[2]]));
                })
                .await?;
        }
        Ok(Picture { size: [width, height], pixels })
    }
}
