//! The adapter, opened once for the whole process, and the one pipeline.

use std::sync::LazyLock;

use crate::atlas::Vertex;

/// Holds a [`Colour`](crate::atlas::Colour).
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg16Uint;

/// In pixels. A square of this side takes 64 MB, and holds 16,384 pictures of 32 x 32.
const LONGEST_SIDE: u32 = 4096;

/// There is no graphics adapter, or it cannot be opened.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no graphics adapter to draw on ({0})")]
pub struct NoAdapter(String);

#[derive(Debug)]
pub struct Card {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub pipeline: wgpu::RenderPipeline,
    /// Of a texture, in pixels.
    pub longest_side: u32,
    pub description: String,
}

impl Card {
    pub fn shared() -> Result<&'static Self, NoAdapter> {
        static CARD: LazyLock<Result<Card, NoAdapter>> = LazyLock::new(|| {
            pollster::block_on(Card::open()).map_err(|e| NoAdapter(e.to_string()))
        });
        CARD.as_ref().map_err(Clone::clone)
    }

    async fn open() -> Result<Self, Box<dyn std::error::Error>> {
        let instance = wgpu::InstanceDescriptor {
            backends: wgpu::Backends::PRIMARY,
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = wgpu::Instance::new(instance.with_env()).request_adapter(&options).await?;
        let limits = adapter.limits();
        let longest_side = limits.max_texture_dimension_2d.min(LONGEST_SIDE);
        let device = wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&device).await?;

        let info = adapter.get_info();
        let kind = match info.device_type {
            wgpu::DeviceType::Cpu => "software",
            wgpu::DeviceType::IntegratedGpu => "an integrated GPU",
            wgpu::DeviceType::DiscreteGpu => "a discrete GPU",
            _ => "of another kind",
        };
        let description = format!(
            "{}, which is {kind}, through {:?} ({})",
            info.name, info.backend, info.driver_info
        );
        Ok(Self { pipeline: pipeline(&device), device, queue, longest_side, description })
    }
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("picture.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2],
            }],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
