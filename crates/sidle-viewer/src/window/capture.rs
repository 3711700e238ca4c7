//! Pictures of the viewer. Time is counted in frames here, so they come out alike on any machine.

use std::borrow::Cow;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use image::RgbImage;

use crate::ui::App;
use crate::viewer::Capture;
use crate::{Error, files};

/// What `--frames` counts.
const FRAMES_A_SECOND: u32 = 60;

/// An animation keeps one frame in this many: 20 a second, which GIF's hundredths can time exactly.
const FRAMES_A_PICTURE: u32 = 3;

/// How long slow panes are waited for in all. After that they are shown falling behind.
const PATIENCE: Duration = Duration::from_secs(30);

const TRANSPARENT: u8 = 0;

impl Capture {
    /// `draw` draws the app at a time, and returns what it drew.
    pub(super) fn run(
        &self,
        app: &mut App,
        mut draw: impl FnMut(&mut App, Duration) -> Result<RgbImage, Error>,
    ) -> Result<(), Error> {
        let mut patience = PATIENCE;
        let mut wait = |app: &mut App| {
            let began = Instant::now();
            app.session_mut().wait(patience);
            patience = patience.saturating_sub(began.elapsed());
        };
        app.stop_clock();
        wait(app);
        // egui sizes some things by the frame before.
        draw(app, Duration::ZERO)?;
        draw(app, Duration::from_secs(1))?;
        let mut gif = Gif::default();
        for frame in 0..self.frames {
            if self.animation.is_some() && frame % FRAMES_A_PICTURE == 0 {
                gif.push(draw(app, Duration::from_secs(1))?);
            }
            app.session_mut().advance(1.0 / f64::from(FRAMES_A_SECOND));
            wait(app);
        }
        let last = draw(app, Duration::from_secs(1))?;
        if let Some(path) = &self.screenshot {
            let mut png = std::io::Cursor::new(Vec::new());
            last.write_to(&mut png, image::ImageFormat::Png).map_err(|e| Error::write(path, e))?;
            files::write(path, png.get_ref())?;
        }
        if let Some(path) = &self.animation {
            gif.push(last);
            files::write(path, &gif.encode().map_err(|error| Error::write(path, error))?)?;
        }
        Ok(())
    }
}

/// An animation in which each frame holds only the pixels that changed.
#[derive(Default)]
struct Gif {
    frames: Vec<gif::Frame<'static>>,
    last: Option<RgbImage>,
}

impl Gif {
    fn push(&mut self, picture: RgbImage) {
        let before = self.last.as_ref().map(|last| last.as_raw().chunks_exact(3));
        let mut before = before.into_iter().flatten();
        let changes: Vec<Option<[u8; 3]>> = (picture.as_raw().chunks_exact(3))
            .map(|rgb| (before.next() != Some(rgb)).then(|| [rgb[0], rgb[1], rgb[2]]))
            .collect();
        let (palette, index_of) = palette(changes.iter().flatten());
        let indices = changes.iter().map(|change| change.map_or(TRANSPARENT, |rgb| index_of[&rgb]));
        let mut frame = gif::Frame {
            width: picture.width() as u16,
            height: picture.height() as u16,
            delay: (100 * FRAMES_A_PICTURE / FRAMES_A_SECOND) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            palette: Some(palette),
            buffer: Cow::Owned(indices.collect()),
            ..gif::Frame::default()
        };
        frame.make_lzw_pre_encoded();
        self.frames.push(frame);
        self.last = Some(picture);
    }

    fn encode(mut self) -> Result<Vec<u8>, gif::EncodingError> {
        if let Some(last) = self.frames.last_mut() {
            // Time to take in how it ended, before it starts again.
            last.delay = 200;
        }
        let (width, height) = self.frames.first().map_or((0, 0), |f| (f.width, f.height));
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for frame in &self.frames {
            encoder.write_lzw_pre_encoded_frame(frame)?;
        }
        encoder.into_inner()
    }
}

/// A palette, and each colour's index in it. A general quantiser shifts flat colours a little from
/// frame to frame, which leaves smears; this keeps the commonest exact, then adds the worst served.
fn palette<'a>(pixels: impl Iterator<Item = &'a [u8; 3]>) -> (Vec<u8>, HashMap<[u8; 3], u8>) {
    struct Colour {
        rgb: [u8; 3],
        count: u64,
        index: u8,
        error: u64,
    }
    let mut counts = std::collections::BTreeMap::new();
    pixels.for_each(|rgb| *counts.entry(*rgb).or_insert(0) += 1);
    let colour = |(rgb, count)| Colour { rgb, count, index: TRANSPARENT, error: 1 << 20 };
    let mut colours: Vec<Colour> = counts.into_iter().map(colour).collect();
    let mut palette = vec![0; 3];
    for index in 1..=u8::MAX {
        let worst = colours.iter().max_by_key(|colour| colour.count * colour.error);
        let Some(chosen) = worst.filter(|worst| worst.error > 0).map(|c| c.rgb) else { break };
        palette.extend(chosen);
        for colour in &mut colours {
            let error = (0..3).map(|i| u64::from(colour.rgb[i].abs_diff(chosen[i])).pow(2)).sum();
            if error < colour.error {
                (colour.index, colour.error) = (index, error);
            }
        }
    }
    (palette, colours.into_iter().map(|colour| (colour.rgb, colour.index)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_animation_decodes_to_its_last_picture() {
        let picture = |spot| {
            RgbImage::from_fn(8, 4, |x, _| image::Rgb(if x == spot { [255, 9, 0] } else { [0; 3] }))
        };
        let mut gif = Gif::default();
        [1, 1, 5].into_iter().for_each(|spot| gif.push(picture(spot)));
        let bytes = gif.encode().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut shown = RgbImage::from_pixel(8, 4, image::Rgb([7; 3]));
        for frame in options.read_info(&bytes[..]).unwrap() {
            for (pixel, rgba) in shown.pixels_mut().zip(frame.unwrap().buffer.chunks(4)) {
                if rgba[3] != 0 {
                    pixel.0.copy_from_slice(&rgba[..3]);
                }
            }
        }
        assert_eq!(shown, picture(5));
    }
}
