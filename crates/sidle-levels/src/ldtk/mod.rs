//! LDtk projects. One level is read, with `[0, 0]` at its own top left corner.

mod art;
mod build;
mod items;
mod model;

use std::path::{Path, PathBuf};

use glam::DVec2;
use sidle_text::escape::shell;

use crate::choose::{Inventory, choose};
use crate::draft::Draft;
use crate::error::{Error, Result, quoted};
use crate::files::{self, Files};
use crate::label::clipped;
use crate::report::{Noun, Tally};
use crate::{LoadOptions, json};
use items::Entries;
use model::{Kind, Layer, Level, Project};

/// LDtk's own default.
const DEFAULT_GRID: f64 = 16.0;

/// The level's name, and what is solid in it.
pub(crate) fn read(
    path: &Path,
    text: &str,
    options: &LoadOptions,
    files: &mut Files<'_>,
) -> Result<(String, Draft)> {
    let mut project: Project = json::parse(text)?;
    let mut project_path = path.to_owned();
    if project.defs.is_none() {
        let level: Level = json::parse(text)?;
        let (owner_path, owner) = owner(path, &level, options, files)?.unzip();
        // LDtk puts a level in a folder beside its project.
        project_path = owner_path.unwrap_or_else(|| files::resolve(path, "../project"));
        project = Project { levels: vec![level], worlds: Vec::new(), ..owner.unwrap_or(project) };
    } else if options.project.is_some() {
        return Err(Error::bad_option("--project does not apply here: this is a project itself"));
    }
    let (definitions, default_grid) =
        (project.defs.take().unwrap_or_default(), project.default_grid);
    let names: Vec<_> = level_names(&project).collect();
    let level = pick(project, options.level.as_deref())?;
    let (name, size) = (level.identifier.clone(), DVec2::new(level.px_wid, level.px_hei));
    let layers = layers(level, path, files)?;

    let tile = default_grid.unwrap_or(DEFAULT_GRID);
    // No cell is smaller than the tiles in which the guess is checked.
    let finest = layers.iter().filter(|layer| layer.has_cells()).map(|layer| layer.grid);
    let entries =
        Entries::of(&layers, &definitions, finest.reduce(f64::min).unwrap_or(DEFAULT_GRID));
    let start = build::player_start(&layers, &entries);
    let inventory = Inventory {
        layers: entries.layers(),
        items: entries.items(),
        area: (size / entries.tile).element_product(),
        spawn: start.as_ref().map(|(position, _)| position / entries.tile),
        source: &entries,
    };
    let mut choice = choose(&inventory, path, options, None);
    let menu = match &mut choice {
        Ok(choice) => choice.report.menu.as_mut(),
        Err(error) => error.menu.as_deref_mut(),
    };
    if let Some(menu) = menu {
        menu.levels = names;
    }
    let choice = choice?;
    let mut draft = build::build(&layers, &entries, &choice.fills, size, tile)?;
    draft.report = choice.report;
    let mut auto_layers = Tally::default();
    for (at, layer) in layers.iter().enumerate() {
        if layer.kind == Kind::Other && entries.layer_label(at).says_blocking() {
            auto_layers.add(
                1,
                Noun::Layer,
                format!("called {}, which is an auto-layer", quoted(&layer.name)),
            );
        }
    }
    draft.report.leave_out(auto_layers);
    if let Some((position, source)) = start {
        draft.set_spawn(position, source)?;
    }
    if options.wants_art {
        let tilesets = definitions.tilesets.iter();
        let known = art::Known {
            project: &project_path,
            tile_sides: tilesets
                .filter_map(|set| Some((set.uid, set.tile_grid_size.as_f64()?)))
                .collect(),
            wanted: options.level.as_deref(),
            tile_width: draft.tile().x,
        };
        draft.art = Some(art::read(path, text, &known, files));
    }
    let kinds = build::tile_kinds(&layers, &entries);
    draft.tile_layers = build::tile_layers(layers, kinds, draft.tile());
    Ok((name, draft))
}

/// The project of an external level that was opened by itself. It is the one named, or the one
/// that the level's folder is named after, or the nearest above that lists the level.
fn owner(
    path: &Path,
    level: &Level,
    options: &LoadOptions,
    files: &mut Files<'_>,
) -> Result<Option<(PathBuf, Project)>> {
    /// Of the projects in one folder.
    const TRIED: usize = 8;
    let read = |path: &Path, files: &mut Files<'_>| {
        let project = json::parse::<Project>(&files.read_reference(path, "project")?);
        let is_project = |project: Project| match project.defs {
            Some(_) => Ok((path.to_owned(), project)),
            None => Err(Error::malformed("this JSON is not an LDtk project")),
        };
        project.and_then(is_project).map_err(|error| error.in_file(path))
    };
    if let Some(path) = &options.project {
        return read(path, files).map(Some);
    }
    let lists_level = |(_, project): &(PathBuf, Project)| {
        let mut levels = project.levels.iter().chain(project.worlds.iter().flat_map(|w| &w.levels));
        levels.any(|own| own.identifier == level.identifier && own.external_rel_path.is_some())
    };
    let named = files.project_named_by(path, 1).and_then(|project| read(&project, files).ok());
    let found = named.or_else(|| {
        let near = files.nearest(path, "ldtk");
        near.iter().take(TRIED).find_map(|project| read(project, files).ok().filter(lists_level))
    });
    if found.is_none() {
        let warning =
            "the level's project was not found, so its values have no names: --project names it";
        files.warnings.push(warning.to_owned());
    }
    Ok(found)
}

/// As `--level` takes them: the project's own levels, then those of each world.
fn level_names<L>(project: &Project<L>) -> impl Iterator<Item = String> {
    let in_worlds = project.worlds.iter().flat_map(|world| {
        let name = clipped(&world.identifier);
        world.levels.iter().map(move |level| format!("{name}/{}", level.identifier))
    });
    project.levels.iter().map(|level| level.identifier.clone()).chain(in_worlds)
}

fn pick<L>(project: Project<L>, wanted: Option<&str>) -> Result<Level<L>> {
    const LISTED: usize = 60;
    let names: Vec<_> = level_names(&project).collect();
    let in_worlds = project.worlds.into_iter().flat_map(|world| world.levels);
    let mut levels: Vec<_> =
        names.into_iter().zip(project.levels.into_iter().chain(in_worlds)).collect();
    let Some(wanted) = wanted else {
        return levels
            .into_iter()
            .next()
            .map(|(_, level)| level)
            .ok_or_else(|| Error::malformed("the project has no levels"));
    };
    let matching = |same: fn(&str, &str) -> bool| {
        let fits = |&index: &usize| {
            same(&levels[index].0, wanted) || same(&levels[index].1.identifier, wanted)
        };
        Some((0..levels.len()).filter(fits).collect::<Vec<_>>()).filter(|found| !found.is_empty())
    };
    let (problem, listed) = match matching(str::eq).or_else(|| matching(str::eq_ignore_ascii_case))
    {
        Some(found) if found.len() == 1 => return Ok(levels.swap_remove(found[0]).1),
        Some(found) => ("several levels are", found),
        None => ("no level is", (0..levels.len()).collect()),
    };
    let mut names: Vec<_> =
        listed.iter().take(LISTED).map(|&index| shell(&levels[index].0)).collect();
    if listed.len() > LISTED {
        names.push(format!("and {} more", listed.len() - LISTED));
    }
    Err(Error::bad_option(format!(
        "{problem} called {}. Give --level one of: {}",
        quoted(wanted),
        names.join(", ")
    )))
}

fn layers(level: Level, path: &Path, files: &mut Files<'_>) -> Result<Vec<Layer>> {
    let checked = |level: Level| {
        let missing =
            || Error::malformed(format!("the level {} has no layers", quoted(&level.identifier)));
        let layers = level.layer_instances.ok_or_else(missing)?;
        for layer in &layers {
            layer.check().map_err(|error| error.within(describe(layer)))?;
        }
        Ok(layers)
    };
    match level.external_file() {
        Some(reference) => {
            let path = files::resolve(path, reference);
            let text = files.read_reference(&path, "external level")?;
            json::parse(&text).and_then(checked).map_err(|error| error.in_file(&path))
        }
        None => checked(level),
    }
}

fn describe(layer: &Layer) -> String {
    format!("layer {}", quoted(&layer.name))
}
