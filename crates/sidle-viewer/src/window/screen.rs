//! One frame: egui's triangles, on ggez's frame.

use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor, wgpu};
use ggez::graphics::{Canvas, Color, GraphicsContext};
use image::RgbImage;

use crate::Error;
use crate::theme;
use crate::ui::Picture;

pub(super) struct Screen {
    egui: Renderer,
}

impl Screen {
    pub fn new(gfx: &GraphicsContext) -> Self {
        // Dithering would add noise to flat colours, which makes pictures of them much larger.
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        let egui = Renderer::new(&gfx.wgpu().device, gfx.frame().format(), options);
        Self { egui }
    }

    pub fn draw(&mut self, gfx: &mut GraphicsContext, picture: Picture) -> Result<(), Error> {
        self.upload_textures(gfx, &picture);
        gfx.begin_frame()?;
        let [red, green, blue, _] = theme::BACKGROUND.to_array();
        let finished = Canvas::from_frame(gfx, Color::from_rgb(red, green, blue)).finish(gfx);
        self.draw_triangles(gfx, &picture);
        // A frame that is begun and never ended panics when it is dropped.
        gfx.end_frame()?;
        self.free_textures(&picture);
        Ok(finished?)
    }

    /// egui sends each texture once, so even a picture that nobody sees has to be taken in.
    pub fn skip(&mut self, gfx: &GraphicsContext, picture: Picture) {
        self.upload_textures(gfx, &picture);
        self.free_textures(&picture);
    }

    /// The last frame drawn.
    pub fn pixels(&self, gfx: &GraphicsContext) -> Result<RgbImage, Error> {
        let frame = gfx.frame();
        let bgra = frame.to_pixels(gfx)?;
        let rgb = bgra.chunks_exact(4).flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect();
        RgbImage::from_raw(frame.width(), frame.height(), rgb)
            .ok_or_else(|| Error::Window("the frame came back with the wrong size".into()))
    }

    fn upload_textures(&mut self, gfx: &GraphicsContext, picture: &Picture) {
        let gpu = gfx.wgpu();
        for (id, change) in &picture.textures.set {
            self.egui.update_texture(&gpu.device, &gpu.queue, *id, change);
        }
    }

    fn free_textures(&mut self, picture: &Picture) {
        picture.textures.free.iter().for_each(|id| self.egui.free_texture(id));
    }

    fn draw_triangles(&mut self, gfx: &mut GraphicsContext, picture: &Picture) {
        let (device, queue) = (gfx.wgpu().device.clone(), gfx.wgpu().queue.clone());
        let frame = gfx.frame().clone();
        let Some(encoder) = gfx.commands() else { return };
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
