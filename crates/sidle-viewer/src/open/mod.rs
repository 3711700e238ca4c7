//! Opening a level: where its files come from, its art, and the choice of what is solid.

mod choice;
mod images;
mod origin;
mod scenery;
mod shelf;

use std::sync::Arc;

use sidle_levels::{Format, Level, LoadOptions};

pub(crate) use choice::Chooser;
pub(crate) use images::Images;
pub(crate) use origin::{Origin, may_be_level};
pub(crate) use scenery::Scenery;
pub(crate) use shelf::Shelf;

/// A level, with what it takes to draw it and to read it again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Opened {
    pub level: Level,
    /// `None` for a level that is built in, was made in code, or came through a pipe.
    pub origin: Option<Origin>,
    pub options: LoadOptions,
    pub scenery: Option<Arc<Scenery>>,
}

impl Opened {
    pub fn read(
        origin: &Origin,
        options: &LoadOptions,
        images: &mut Images,
    ) -> Result<Self, sidle_levels::Error> {
        let level = origin.load(&options.clone().with_art())?;
        let scenery = level.art().map(|art| Arc::new(Scenery::new(art.clone(), origin, images)));
        Ok(Self { level, origin: Some(origin.clone()), options: options.clone(), scenery })
    }

    /// A level that the caller has read, and may have edited. Only its art is read here.
    pub fn around(level: Level, options: LoadOptions) -> Self {
        let origin = level.files().first().filter(|file| file.is_file()).cloned().map(Origin::Disk);
        let has_art = matches!(level.format(), Format::TiledXml | Format::TiledJson | Format::Ldtk);
        let again = origin.as_ref().filter(|_| has_art);
        let again =
            again.and_then(|origin| Self::read(origin, &options, &mut Images::default()).ok());
        Self { level, origin, options, scenery: again.and_then(|again| again.scenery) }
    }

    /// The name by which `--level` or an address finds it, if it is built in.
    pub fn builtin_name(&self) -> Option<&str> {
        (self.level.format() == Format::Code).then(|| self.level.name())
    }

    /// Its art, if there is any to draw.
    pub fn art(&self) -> Option<&Arc<Scenery>> {
        self.scenery.as_ref().filter(|scenery| !scenery.is_blank())
    }
}
