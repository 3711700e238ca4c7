//! One frame: the level on ggez's canvas, then egui's triangles over it.

use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor, wgpu};
use ggez::Context;
use ggez::graphics::{Canvas, Color};
use image::RgbImage;

use super::terrain::Terrain;
use crate::Error;
use crate::theme;
use crate::ui::Picture;

pub(super) struct Screen {
    egui: Renderer,
    terrain: Terrain,
}

pub(super) fn colour(colour: egui::Color32) -> Color {
    Color::from_rgb(colour.r(), colour.g(), colour.b())
}

impl Screen {
    pub fn new(ggez: &Context) -> Self {
        // Dithering would add noise to flat colours, which makes pictures of them much larger.
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        let egui = Renderer::new(&ggez.gfx.wgpu().device, ggez.gfx.frame().format(), options);
        Self { egui, terrain: Terrain::default() }
    }

    pub fn draw(&mut self, ggez: &mut Context, picture: Picture) -> Result<(), Error> {
        self.upload_textures(ggez, &picture);
        ggez.gfx.begin_frame()?;
        let mut canvas = Canvas::from_frame(ggez, colour(theme::BACKGROUND));
        self.terrain.draw(ggez, &mut canvas, &picture);
        let finished = canvas.finish(ggez);
        self.draw_triangles(ggez, &picture);
        // A frame that is begun and never ended panics when it is dropped.
        ggez.gfx.end_frame()?;
        self.free_textures(&picture);
        Ok(finished?)
    }

    /// egui sends each texture once, so even a picture that nobody sees has to be taken in.
    pub fn skip(&mut self, ggez: &Context, picture: Picture) {
        self.upload_textures(ggez, &picture);
        self.free_textures(&picture);
    }

    /// The last frame drawn.
    pub fn pixels(&self, ggez: &Context) -> Result<RgbImage, Error> {
        let frame = ggez.gfx.frame();
        let bgra = frame.to_pixels(ggez)?;
        let rgb = bgra.chunks_exact(4).flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect();
        RgbImage::from_raw(frame.width(), frame.height(), rgb)
            .ok_or_else(|| Error::Window("the frame came back with the wrong size".into()))
    }

    fn upload_textures(&mut self, ggez: &Context, picture: &Picture) {
        let gpu = ggez.gfx.wgpu();
        for (id, change) in &picture.textures.set {
            self.egui.update_texture(&gpu.device, &gpu.queue, *id, change);
        }
    }

    fn free_textures(&mut self, picture: &Picture) {
        picture.textures.free.iter().for_each(|id| self.egui.free_texture(id));
    }

    fn draw_triangles(&mut self, ggez: &mut Context, picture: &Picture) {
        let (device, queue) = (ggez.gfx.wgpu().device.clone(), ggez.gfx.wgpu().queue.clone());
        let frame = ggez.gfx.frame().clone();
        let Some(encoder) = ggez.gfx.commands() else { return };
        let screen = ScreenDescriptor {
            size_in_pixels: [frame.width(), frame.height()],
            pixels_per_point: picture.pixels_per_point,
        };
        self.egui.update_buffers(&device, &queue, encoder, &picture.triangles, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: frame.wgpu(),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..wgpu::RenderPassDescriptor::default()
        });
        self.egui.render(&mut pass.forget_lifetime(), &picture.triangles, &screen);
    }
}
