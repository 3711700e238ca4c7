//! Decoding a level's images, within limits.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use image::{ImageError, ImageReader, RgbaImage};
use sidle_levels::art::Image;

use super::Origin;

const MAX_FILE_BYTES: u64 = 64 << 20;

/// Of all a level's images together: 256 MiB.
const MAX_PIXELS: u64 = 8192 * 8192;

/// Each image, or why it cannot be shown. It is decoded once.
#[derive(Default)]
pub(crate) struct Images {
    decoded: HashMap<Image, Result<Arc<RgbaImage>, String>>,
    pixels: u64,
}

impl Images {
    pub fn get(&mut self, image: &Image, origin: &Origin) -> Result<Arc<RgbaImage>, String> {
        let decoded = self.decoded.entry(image.clone()).or_insert_with(|| {
            let bytes = origin.read(&image.path, MAX_FILE_BYTES).map_err(|e| e.to_string())?;
            let mut pixels = decode(&bytes, MAX_PIXELS - self.pixels)?;
            self.pixels += u64::from(pixels.width()) * u64::from(pixels.height());
            if let Some(key) = image.transparent {
                pixels.pixels_mut().filter(|pixel| pixel.0[..3] == key).for_each(|p| p.0[3] = 0);
            }
            Ok(Arc::new(pixels))
        });
        decoded.clone()
    }
}

fn decode(bytes: &[u8], most_pixels: u64) -> Result<RgbaImage, String> {
    let reader =
        || ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(ImageError::from);
    let explain = |error| match error {
        ImageError::Unsupported(_) => "it is not a PNG, JPEG, BMP or WebP image".to_owned(),
        ImageError::Limits(_) => "it is too large".to_owned(),
        other => format!("it is damaged ({other})"),
    };
    let (width, height) = reader().and_then(ImageReader::into_dimensions).map_err(explain)?;
    if u64::from(width) * u64::from(height) > most_pixels {
        return Err(format!("at {width} x {height} pixels it is too large"));
    }
    Ok(reader().and_then(ImageReader::decode).map_err(explain)?.into_rgba8())
}
