//! The texture that an atlas is drawn into, and the way back from it: one pass and one read-back.

use std::sync::mpsc::channel;
use std::time::Duration;

use sidle::glam::UVec2;
use wgpu::util::DeviceExt;

use crate::atlas::{Atlas, Colour, FreePixels};
use crate::card::{Card, FORMAT};

const PIXEL_BYTES: u32 = size_of::<Colour>() as u32;
/// A card that takes longer over one atlas has hung.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub struct Target {
    size: UVec2,
    texture: wgpu::Texture,
    view: wgpu::TextureView,
    read_back: wgpu::Buffer,
}

impl Target {
    /// `old` if it is large enough, or else a new one that is no smaller.
    pub fn at_least(card: &Card, size: UVec2, old: Option<Self>) -> Self {
        let size = match old {
            Some(old) if old.size.cmpge(size).all() => return old,
            Some(old) => old.size.max(size),
            None => size,
        };
        let texture = card.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let read_back = card.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row_bytes(size) * size.y),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { size, view: texture.create_view(&Default::default()), texture, read_back }
    }

    /// The free pixels of each of the atlas's pictures, or `None` if the card failed.
    pub fn draw_and_read(&self, card: &Card, atlas: &Atlas) -> Option<Vec<FreePixels>> {
        let size = atlas.size();
        let mut encoder = card.device.create_command_encoder(&Default::default());
        self.draw(card, atlas, &mut encoder);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(row_bytes(size)),
            ..Default::default()
        };
        let buffer = wgpu::TexelCopyBufferInfo { buffer: &self.read_back, layout };
        encoder.copy_texture_to_buffer(self.texture.as_image_copy(), buffer, extent(size));
        card.queue.submit([encoder.finish()]);

        let used = self.read_back.slice(..u64::from(row_bytes(size) * size.y));
        let (sender, mapped) = channel();
        used.map_async(wgpu::MapMode::Read, move |result| drop(sender.send(result)));
        let wait = wgpu::PollType::Wait { submission_index: None, timeout: Some(PATIENCE) };
        card.device.poll(wait).ok()?;
        // Another thread's poll may have taken the callback, and be running it now.
        mapped.recv_timeout(PATIENCE).ok()?.ok()?;
        let stride = (row_bytes(size) / PIXEL_BYTES) as usize;
        let pictures = atlas.average(bytemuck::cast_slice(&used.get_mapped_range()), stride);
        self.read_back.unmap();
        Some(pictures)
    }

    fn draw(&self, card: &Card, atlas: &Atlas, encoder: &mut wgpu::CommandEncoder) {
        let (vertices, size) = (atlas.vertices(), atlas.size());
        let buffer = card.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(&vertices),
            usage: wgpu::BufferUsages::VERTEX,
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.view,
                depth_slice: None,
                resolve_target: None,
                // Every pixel that is read is drawn over, so there is nothing to clear.
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&card.pipeline);
        pass.set_viewport(0.0, 0.0, size.x as f32, size.y as f32, 0.0, 1.0);
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..vertices.len() as u32, 0..1);
    }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

fn row_bytes(size: UVec2) -> u32 {
    (size.x * PIXEL_BYTES).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
