//! Traces a board on a wgpu device of our own, and draws the beams straight from the tracer's buffer.
//!
//!     cargo run --no-default-features --example draw_beams [LEVEL.toml] > beams.ppm
//!
//! No ray passes through the CPU. Only the finished picture is read back, since there is no window to show it in.

#![expect(
    clippy::disallowed_methods,
    reason = "Solstice counts its own buffers and textures, and these are a caller's"
)]

use std::error::Error;
use std::io::{IsTerminal as _, Write as _};

use solstice::{Beams, Board, Piece, Tracer, wgpu};

/// The picture's side in pixels. A row of it is a multiple of 256 bytes, as a copy from a texture needs.
const SIDE: u32 = 512;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Makes each ray a thin quad. `solstice_ray` comes from [`Beams::WGSL`].
const SHADER: &str = "
    override cells_a_side: f32;

    struct Vertex { @builtin(position) position: vec4f, @location(0) color: vec3f }

    @vertex
    fn place(@builtin(vertex_index) corner: u32, @location(0) record: vec3u) -> Vertex {
        let ray = solstice_ray(record);
        let across = vec2f(-ray.direction.y, ray.direction.x) * select(-0.04, 0.04, (corner & 1u) == 1u);
        let point = (select(ray.start, ray.end, corner >= 2u) + across) / cells_a_side;
        return Vertex(vec4f(2.0 * point.x - 1.0, 1.0 - 2.0 * point.y, 0.0, 1.0), ray.color);
    }

    @fragment
    fn paint(vertex: Vertex) -> @location(0) vec4f {
        return vec4f(vertex.color, 1.0);
    }
";

fn main() -> Result<(), Box<dyn Error>> {
    if std::io::stdout().is_terminal() {
        return Err("this prints a picture, so redirect it to a file such as beams.ppm".into());
    }
    let board = match std::env::args_os().nth(1) {
        Some(path) => std::fs::read_to_string(path)?.parse()?,
        None => sample()?,
    };
    let pixels = draw(&board.with_solution().unwrap_or(board))?;
    let mut out = std::io::stdout().lock();
    write!(out, "P6\n{SIDE} {SIDE}\n255\n")?;
    Ok(out.write_all(pixels.as_flattened())?)
}

/// A white beam that is split, and filtered to red on its way down.
fn sample() -> Result<Board, solstice::Error> {
    let filter = Piece::new("filter", [2, 1], 0).with("color", "red");
    Board::new([4, 4], [Piece::new("sun", [0, 0], 0), Piece::new("splitter", [2, 0], 135), filter])
}

/// The red, green and blue of each pixel, row by row.
fn draw(board: &Board) -> Result<Vec<[u8; 3]>, Box<dyn Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;

    let mut tracer = Tracer::on_device(&device, &queue)?;
    let beams = tracer.beams(board, 0)?;

    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("picture"),
        size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &texture.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline(&device, board.size()[0].max(board.size()[1])));
    pass.set_vertex_buffer(0, beams.buffer().slice(..));
    pass.draw_indirect(beams.draw_arguments(), 0);
    drop(pass);

    let pixels = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("pixels"),
        size: (4 * SIDE * SIDE).into(),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * SIDE), rows_per_image: None };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &pixels, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    encoder.map_buffer_on_submit(&pixels, wgpu::MapMode::Read, .., |_| {});
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let bytes = pixels.get_mapped_range(..)?;
    Ok(bytes.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect())
}

fn pipeline(device: &wgpu::Device, cells_a_side: u16) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(format!("{}{SHADER}", Beams::WGSL).into());
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("beams"), source });
    let constants = [("cells_a_side", f64::from(cells_a_side))];
    let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    // Light adds up where beams cross.
    let one = wgpu::BlendFactor::One;
    let add = wgpu::BlendComponent { src_factor: one, dst_factor: one, operation: wgpu::BlendOperation::Add };
    let blend = Some(wgpu::BlendState { color: add, alpha: add });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("beams"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("place"),
            compilation_options: options.clone(),
            buffers: &[Some(Beams::VERTEX_LAYOUT)],
        },
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some("paint"),
            compilation_options: options,
            targets: &[Some(wgpu::ColorTargetState { blend, ..FORMAT.into() })],
        }),
        multiview_mask: None,
        cache: None,
    })
}

#[test]
fn the_beams_are_drawn_where_the_light_goes() -> Result<(), Box<dyn Error>> {
    let pixels = draw(&sample()?)?;
    // A cell is 128 pixels wide, so these coordinates are in half cells.
    let at = |x: usize, y: usize| pixels[64 * y * SIDE as usize + 64 * x];
    assert_eq!([at(3, 1), at(7, 1), at(5, 2)], [[255; 3]; 3]);
    assert_eq!([at(5, 6), at(3, 3)], [[255, 0, 0], [0; 3]]);
    Ok(())
}
