//! The tiles of a layer, in each of Tiled's encodings.

use std::io::{self, Read};
use std::ops::ControlFlow;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use glam::I64Vec2;

use super::model::Gid;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::limits;
use crate::tiles::Cells;

const BYTES_PER_TILE: usize = 4;

/// A rectangle of tiles: a whole layer, or one piece of an infinite one.
pub(super) struct Chunk {
    pub corner: I64Vec2,
    pub size: I64Vec2,
    data: Data,
}

/// Compressed tiles stay so, and are streamed on each visit: a map's art layers cost no memory.
pub(super) enum Data {
    List(Vec<Gid>),
    Bytes(Vec<u8>, Compression),
}

#[derive(Clone, Copy)]
pub(super) enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

impl Data {
    pub fn from_csv(text: &str) -> Result<Self> {
        let text = text.trim();
        let text = text.strip_suffix(',').unwrap_or(text);
        let gids = text.split(',').filter(|_| !text.is_empty()).map(|cell| parse_gid(cell.trim()));
        gids.collect::<Result<_>>().map(Self::List)
    }

    pub fn from_base64(text: &str, compression: Option<&str>) -> Result<Self> {
        const LENIENT: GeneralPurpose = GeneralPurpose::new(
            &base64::alphabet::STANDARD,
            GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
        );
        let compression = match compression.unwrap_or("") {
            "" => Compression::None,
            "zlib" => Compression::Zlib,
            "gzip" => Compression::Gzip,
            "zstd" => Compression::Zstd,
            other => return Err(unknown("compression", other)),
        };
        let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let bytes = LENIENT
            .decode(digits)
            .map_err(|_| Error::malformed("the tile data is not valid base64"))?;
        Ok(Self::Bytes(bytes, compression))
    }
}

pub(super) fn parse_gid(text: &str) -> Result<Gid> {
    (text.parse().ok().and_then(Gid::from_number))
        .ok_or_else(|| Error::malformed(format!("{} is not a tile id", quoted(text))))
}

pub(super) fn unknown(what: &str, name: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("unknown {what} {}", quoted(name)))
}

impl Chunk {
    pub fn new(corner: I64Vec2, size: I64Vec2, mut data: Data) -> Result<Self> {
        limits::check_grid(size.x, size.y)?;
        if !corner.as_dvec2().abs().cmple(glam::DVec2::splat(limits::REACH)).all() {
            return Err(limits::too_far());
        }
        if let Data::Bytes(frame, Compression::Zstd) = &mut data {
            narrow_zstd_window(frame, size.element_product() as u64 * BYTES_PER_TILE as u64)?;
        }
        Ok(Self { corner, size, data })
    }

    /// What the chunk claims to hold once decompressed.
    pub fn unpacked_bytes(&self) -> u64 {
        match self.data {
            Data::List(_) | Data::Bytes(_, Compression::None) => 0,
            Data::Bytes(..) => self.size.element_product() as u64 * BYTES_PER_TILE as u64,
        }
    }

    /// Visits each run of one tile within a row, as its first cell, its length and the tile.
    /// Fails if the count is wrong, and reads no further than it takes to find that out.
    pub fn visit(&self, mut visit: impl FnMut(I64Vec2, i64, Gid) -> Result<()>) -> Result<()> {
        self.visit_until(|first, length, gid| visit(first, length, gid).map(ControlFlow::Continue))
    }

    fn visit_until(
        &self,
        mut visit: impl FnMut(I64Vec2, i64, Gid) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (columns, rows) = (self.size.x as usize, self.size.y as usize);
        let wrong_count = |found: &str| {
            let needed = columns * rows;
            Error::malformed(format!(
                "wrong tile count: it has {found} tiles, but {columns} x {rows} needs {needed}"
            ))
        };
        let mut visit_row = |y: usize, row: &[Gid]| {
            let mut cell = self.corner + I64Vec2::new(0, y as i64);
            for run in row.chunk_by(|a, b| a == b) {
                if run[0].id() != 0 && visit(cell, run.len() as i64, run[0])?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                cell.x += run.len() as i64;
            }
            Ok::<_, Error>(ControlFlow::Continue(()))
        };
        let mut reader = match &self.data {
            Data::List(gids) if gids.len() != columns * rows => {
                return Err(wrong_count(&gids.len().to_string()));
            }
            Data::List(gids) => {
                for (y, row) in gids.chunks(columns.max(1)).enumerate() {
                    if visit_row(y, row)?.is_break() {
                        break;
                    }
                }
                return Ok(());
            }
            Data::Bytes(bytes, compression) => decompress(bytes, *compression).map_err(damaged)?,
        };
        let (mut bytes, mut row) = (Vec::new(), Vec::new());
        let row_bytes = columns * BYTES_PER_TILE;
        for y in (0..rows).take_while(|_| columns > 0) {
            bytes.clear();
            if reader.by_ref().take(row_bytes as u64).read_to_end(&mut bytes).map_err(damaged)?
                < row_bytes
            {
                return Err(wrong_count(&(y * columns + bytes.len() / BYTES_PER_TILE).to_string()));
            }
            row.clear();
            row.extend(bytes.as_chunks().0.iter().map(|&tile| Gid(u32::from_le_bytes(tile))));
            if visit_row(y, &row)?.is_break() {
                return Ok(());
            }
        }
        match reader.read(&mut [0]).map_err(damaged)? {
            0 => Ok(()),
            _ => Err(wrong_count("too many")),
        }
    }
}

/// [`Chunk::visit`], for chunks that have been visited once without a fault. A break skips the
/// rest of a chunk.
pub(super) fn visit_checked(
    chunks: &[Chunk],
    mut visit: impl FnMut(I64Vec2, i64, Gid) -> ControlFlow<()>,
) {
    for chunk in chunks {
        let visited = chunk.visit_until(|first, length, gid| Ok(visit(first, length, gid)));
        debug_assert!(visited.is_ok());
    }
}

impl Cells for Vec<Chunk> {
    fn visit(&self, visit: &mut dyn FnMut(I64Vec2, i64, i64)) {
        visit_checked(self, |first, length, gid| {
            visit(first, length, gid.id().into());
            ControlFlow::Continue(())
        });
    }
}

fn decompress(bytes: &[u8], compression: Compression) -> io::Result<Box<dyn Read + '_>> {
    Ok(match compression {
        Compression::None => Box::new(bytes),
        Compression::Zlib => Box::new(io::BufReader::new(flate2::bufread::ZlibDecoder::new(bytes))),
        Compression::Gzip => Box::new(io::BufReader::new(flate2::bufread::GzDecoder::new(bytes))),
        Compression::Zstd => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(bytes).map_err(io::Error::other)?)
        }
    })
}

fn damaged(error: io::Error) -> Error {
    Error::malformed(format!("the compressed tile data is damaged: {error}"))
}

/// The decoder holds back a whole window before it yields a byte, and a frame's header may ask for
/// terabytes (RFC 8878, section 3.1.1.1). Sound data never needs a window larger than itself.
fn narrow_zstd_window(frame: &mut [u8], expected: u64) -> Result<()> {
    const SINGLE_SEGMENT: u8 = 1 << 5;
    const LARGEST_BLOCK: u64 = 128 << 10;
    const SMALLEST_WINDOW_LOG: u32 = 10;
    match frame {
        [_, _, _, _, descriptor, window, ..] if *descriptor & SINGLE_SEGMENT == 0 => {
            let exponent =
                expected.max(LARGEST_BLOCK).next_power_of_two().ilog2() - SMALLEST_WINDOW_LOG;
            *window = (*window).min((exponent as u8) << 3);
        }
        // Here the window is the content's stated size.
        _ => {
            let mut decoder = ruzstd::decoding::FrameDecoder::new();
            if decoder.init(&*frame).is_ok() && decoder.content_size() > expected.max(LARGEST_BLOCK)
            {
                let [found, needed] =
                    [decoder.content_size(), expected].map(|b| b / BYTES_PER_TILE as u64);
                return Err(Error::malformed(format!(
                    "wrong tile count: it has {found} tiles, but needs {needed}"
                )));
            }
        }
    }
    Ok(())
}
