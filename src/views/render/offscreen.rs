//! Draws without a window, into pixels on the host.

use super::{Overlay, Renderer, Scene, target_usage};
use crate::gpu::{Gpu, GpuError, LightBuffers, PassTimer, Readback, Texture};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// The most pixels that are drawn at once: a little more than 4K has. Each takes about 36 bytes of textures.
const MOST_PIXELS_AT_ONCE: u32 = 4096 * 2304;

/// sRGB pixels, row by row from the top.
pub struct Picture {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// It fails, and does not abort the program, where the system will not give the memory.
    fn black(size: [u32; 2]) -> Result<Self, GpuError> {
        let (count, mut pixels) = (size[0] as usize * size[1] as usize, Vec::new());
        pixels.try_reserve_exact(count).map_err(|_| GpuError::OutOfMemory)?;
        pixels.resize(count, [0; 3]);
        Ok(Self { size, pixels })
    }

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

/// A renderer with a texture of its own for a target.
pub struct Offscreen {
    pub gpu: Gpu,
    pub renderer: Renderer,
    pub target: Texture,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self, GpuError> {
        let target = gpu.texture("picture", size, FORMAT, target_usage(gpu) | wgpu::TextureUsages::COPY_SRC);
        Ok(Self { gpu: gpu.clone(), renderer: Renderer::new(gpu, FORMAT)?, target })
    }

    pub async fn picture(&mut self, frame: (&Scene, &Overlay), light: &LightBuffers<'_>) -> Result<Picture, GpuError> {
        let mut encoder = self.gpu.encoder("picture");
        self.renderer.draw(&mut encoder, &mut PassTimer::default(), &self.target, frame, light);
        self.gpu.queue.submit([encoder.finish()]);
        self.read().await
    }

    /// The target's pixels.
    pub async fn read(&self) -> Result<Picture, GpuError> {
        let mut picture = Picture::black([self.target.width(), self.target.height()])?;
        self.read_into(&mut picture, [0, 0]).await?;
        Ok(picture)
    }

    /// Copies the target into `picture` with its top left at `corner`, as far as it fits.
    async fn read_into(&self, picture: &mut Picture, [left, top]: [u32; 2]) -> Result<(), GpuError> {
        self.gpu.check()?;
        let size = self.target.size();
        // A copy pads each row, and has an alpha channel. `copy` below drops both.
        let stride = (size.width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let (mut readback, mut encoder) = (Readback::default(), self.gpu.encoder("read the picture"));
        readback.request_with(&self.gpu, &mut encoder, u64::from(stride * size.height), |encoder, buffer| {
            let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
            let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(self.target.as_image_copy(), destination, size);
        });
        let copy = |bytes: &[u8]| {
            let rows = picture.pixels.chunks_mut(picture.size[0] as usize).skip(top as usize);
            for (row, read) in rows.zip(bytes.chunks(stride as usize)) {
                let read = &read.as_chunks::<4>().0[..size.width as usize];
                for (pixel, &[red, green, blue, _]) in row[left as usize..].iter_mut().zip(read) {
                    *pixel = [red, green, blue];
                }
            }
        };
        readback.finish(&self.gpu, encoder, copy).await
    }
}

/// Draws pictures of any one size in bounded memory. One that is too large to draw at once is drawn in square parts.
pub struct PictureMaker {
    offscreen: Offscreen,
    size: [u32; 2],
    /// The scale at which the whole picture can be drawn at once.
    overview_scale: f32,
}

impl PictureMaker {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self, GpuError> {
        Self::with_limit(gpu, size, MOST_PIXELS_AT_ONCE)
    }

    pub(super) fn with_limit(gpu: &Gpu, size: [u32; 2], most_pixels: u32) -> Result<Self, GpuError> {
        let ([width, height], longest_side) =
            (size.map(|side| side as f32), gpu.device.limits().max_texture_dimension_2d);
        let overview_scale =
            (most_pixels as f32 / (width * height)).sqrt().min(longest_side as f32 / width.max(height));
        // The overview stays in memory beside the parts, so a part has only a quarter of the pixels.
        let part_side = (most_pixels.isqrt() / 2).min(longest_side);
        let target_size = if overview_scale < 1.0 { [part_side; 2] } else { size };
        Ok(Self { offscreen: Offscreen::new(gpu, target_size)?, size, overview_scale })
    }

    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.offscreen.renderer
    }

    pub async fn picture(&mut self, frame: (&Scene, &Overlay), light: &LightBuffers<'_>) -> Result<Picture, GpuError> {
        if self.overview_scale >= 1.0 {
            return self.offscreen.picture(frame, light).await;
        }
        // The whole picture is drawn small for its bloom, and then each part is drawn sharp and read back.
        let (gpu, mut picture) = (self.offscreen.gpu.clone(), Picture::black(self.size)?);
        let mut encoder = gpu.encoder("overview");
        self.offscreen.renderer.draw_overview(&mut encoder, (picture.size, self.overview_scale), frame, light);
        gpu.queue.submit([encoder.finish()]);
        let ([width, height], side) = (self.size, self.offscreen.target.width() as usize);
        for top in (0..height).step_by(side) {
            for left in (0..width).step_by(side) {
                let Offscreen { renderer, target, .. } = &mut self.offscreen;
                let mut encoder = gpu.encoder("part of a picture");
                renderer.draw_part(&mut encoder, (target, [left, top]), frame, light);
                gpu.queue.submit([encoder.finish()]);
                self.offscreen.read_into(&mut picture, [left, top]).await?;
            }
        }
        Ok(picture)
    }
}
