//! LDtk projects. One level is read, with `[0, 0]` at its own top left corner.

mod choose;
mod model;

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use glam::{DVec2, I64Vec2};
use sidle_text::escape::shell;

use crate::draft::Draft;
use crate::error::{Error, Result, quoted};
use crate::files::{self, Files};
use crate::object::ObjectLabel;
use crate::{LoadOptions, Report, json, limits, outline, words};
use choose::{Choice, Part};
use model::{Entity, Layer, Level, Project};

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
    if project.defs.is_none() {
        project = Project {
            levels: vec![json::parse(text)?],
            worlds: Vec::new(),
            ..owner(path, files).unwrap_or(project)
        };
    }
    let (definitions, default_grid) =
        (project.defs.take().unwrap_or_default(), project.default_grid);
    let level = pick(project, options.level.as_deref())?;
    let (name, size) = (level.identifier.clone(), DVec2::new(level.px_wid, level.px_hei));
    let layers = layers(level, path, files)?;

    let choice = Choice::make(&layers, &definitions, path, options)?;
    // The tile is that of the finest solid grid, so that its cells are whole tiles.
    let grids = choice
        .solid
        .iter()
        .filter(|(_, part)| matches!(part, Part::Cells(_)))
        .map(|(layer, _)| layer.grid);
    let tile = DVec2::splat(grids.reduce(f64::min).or(default_grid).unwrap_or(DEFAULT_GRID));
    limits::check_tile(tile)?;
    let mut draft = Draft::new(I64Vec2::ZERO, (size / tile).ceil().as_i64vec2(), tile)?;
    let mut pieces = HashMap::new();
    for (layer, part) in &choice.solid {
        let first = draft.piece_count();
        place(layer, part, &mut draft).map_err(|error| error.within(describe(layer)))?;
        if let Part::Entity(entity) = *part {
            pieces.insert(std::ptr::from_ref(entity), first..draft.piece_count());
        }
    }
    list_entities(&layers, pieces, &mut draft);
    set_spawn(&layers, &mut draft)?;
    draft.report = Report::new(&options.solid, choice.taken, choice.left_out);
    Ok((name, draft))
}

/// The project of an external level that was opened by itself: `game/Cave.ldtkl` belongs to
/// `game.ldtk`. Without it the level still loads, but its values have no names.
fn owner(path: &Path, files: &mut Files<'_>) -> Option<Project> {
    let folder = path.parent()?;
    let project = folder.with_file_name(format!("{}.ldtk", folder.file_name()?.to_str()?));
    json::parse(&files.read_reference(&project, "project").ok()?).ok()
}

fn pick(project: Project, wanted: Option<&str>) -> Result<Level> {
    const LISTED: usize = 60;
    let mut levels: Vec<_> =
        project.levels.into_iter().map(|level| (level.identifier.clone(), level)).collect();
    for world in project.worlds {
        let name = words::name(&world.identifier);
        levels.extend(
            world.levels.into_iter().map(|level| (format!("{name}/{}", level.identifier), level)),
        );
    }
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
    match &level.external_rel_path {
        Some(reference) if level.layer_instances.as_ref().is_none_or(Vec::is_empty) => {
            let path = files::resolve(path, reference);
            let text = files.read_reference(&path, "external level")?;
            json::parse(&text).and_then(checked).map_err(|error| error.in_file(&path))
        }
        _ => checked(level),
    }
}

fn place(layer: &Layer, part: &Part<'_>, draft: &mut Draft) -> Result<()> {
    match part {
        Part::Cells(values) => (layer.cells().filter(|(_, value)| values.contains(value)))
            .try_for_each(|(cell, _)| {
                draft.fill_cell(cell, DVec2::splat(layer.grid), layer.offset())
            }),
        Part::Entity(entity) => {
            let [min, max] = entity.bounds(layer);
            draft.add_piece(outline::rectangle(min, max))
        }
    }
}

fn list_entities(
    layers: &[Layer],
    mut pieces: HashMap<*const Entity, Range<usize>>,
    draft: &mut Draft,
) {
    for layer in layers {
        let layer_name = words::name(&layer.name);
        for entity in &layer.entity_instances {
            let name = words::name(&entity.name);
            let label = ObjectLabel {
                id: words::name(entity.iid.as_deref().unwrap_or("")),
                class: name.clone(),
                name,
                layer: layer_name.clone(),
                properties: entity.properties(),
            };
            let own = pieces.remove(&std::ptr::from_ref(entity)).unwrap_or_default();
            draft.add_object(label, entity.bounds(layer), own);
        }
    }
}

fn set_spawn(layers: &[Layer], draft: &mut Draft) -> Result<()> {
    let entities = layers
        .iter()
        .flat_map(|layer| layer.entity_instances.iter().map(move |entity| (layer, entity)));
    let ranked = entities.filter_map(|(layer, entity)| {
        Some((words::player_start_rank(&entity.name, "")?, layer, entity))
    });
    let Some((_, layer, entity)) = ranked.min_by_key(|&(rank, ..)| std::cmp::Reverse(rank)) else {
        return Ok(());
    };
    let [min, max] = entity.bounds(layer);
    draft.set_spawn(min.midpoint(max), format!("the entity {}", quoted(&entity.name)))
}

fn describe(layer: &Layer) -> String {
    format!("layer {}", quoted(&layer.name))
}
