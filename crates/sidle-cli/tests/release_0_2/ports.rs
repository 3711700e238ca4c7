//! `--program`, `substeps` and `centroid-gpu`.

use std::process::{Command, Output};

use serde_json::Value;
use sidle::classic::{Substeps, TileEdge};
use sidle::{Body, World};
use sidle_lab::{Entry, Registry};

use crate::{Result, saved};

fn sidle(line: &str, more: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sidle"));
    command.args(line.split_whitespace()).args(more).current_dir(saved(""));
    command
}

#[track_caller]
fn report(output: Output) -> Result<Value> {
    assert!(output.status.success(), "{output:?}");
    Ok(serde_json::from_slice(&output.stdout)?)
}

#[test]
fn every_classic_takes_substeps() -> Result {
    let (world, body) = (World::from_rows(["..#.."])?, Body::rect([1.0, 0.5], [0.5, 0.5])?);
    let careful = Substeps::new(TileEdge::new(), 4)?;
    assert_eq!(world.move_body(&careful, body, [3.0, 0.0]).position().x, 1.75);

    let registry = Registry::builtin();
    for entry in registry.entries().iter().filter(|entry| entry.is_classic()) {
        let choice = registry.choose(&format!("{}:substeps=4", entry.id()))?;
        assert_eq!(choice.value("substeps"), Some(4.0));
    }
    Ok(())
}

#[test]
fn an_entry_from_outside_takes_an_id_that_came_later() -> Result {
    for id in ["program", "centroid-gpu"] {
        let registry = Registry::builtin().with(Entry::new(id, "Mine", TileEdge::new()))?;
        assert_eq!(registry.choose(id)?.entry().summary(), "Mine");
        assert!(registry.choices().iter().any(|choice| choice.entry().id() == id));
    }
    Ok(())
}

#[test]
#[cfg(unix)]
fn a_program_reads_the_level_and_each_move_and_is_compared() -> Result {
    let folder = tempfile::tempdir()?;
    let (heard, moves) = (folder.path().join("heard"), folder.path().join("moves"));
    std::fs::write(&moves, "0.25,-0.5\n0,1\n")?;
    let script = r#"read -r level; printf "%s\n" "$level" > "$0"
                    while read -r move; do echo "$move" >> "$0"; echo 2.5,1.25; done"#;
    let program = format!("sh -c '{script}' '{}'", heard.display());

    let line = "trace ledges.txt --start 1.5,0.5 --size 0.5,1 --radius 0.25 --program";
    let trace = sidle(line, &[&program, "--moves", &moves.to_string_lossy()]).output()?;
    let trace = sidle_judge::Trace::from_csv(&trace.stdout)?;
    assert_eq!(trace.rows()[2].position, [2.5, 1.25]);

    let heard = std::fs::read_to_string(heard)?;
    let (level, asked) = heard.split_once('\n').ok_or("no level")?;
    assert_eq!(asked, "1.5,0.5,0.25,-0.5\n2.5,1.25,0,1\n");
    let mut expected = report(sidle("level ledges.txt --json", &[]).output()?)?;
    expected["body"] = serde_json::json!({ "size": [0.5, 1.0], "radius": 0.25 });
    assert_eq!(serde_json::from_str::<Value>(level)?, expected);

    let line = "compare ledges.txt -r program --effort 100 --json --program";
    let entry = &report(sidle(line, &[&program]).output()?)?["resolvers"][0];
    assert!(entry["id"] == "program" && entry["ns_per_step"].is_null());
    Registry::builtin().choose(entry["most_like"].as_str().ok_or("no most_like")?)?;
    assert!(entry["moves_differing"].as_u64() <= entry["moves_compared"].as_u64());
    for field in ["start", "motion", "end", "expected", "replay"] {
        assert!(entry["first_difference"].get(field).is_some(), "{field}");
    }
    Ok(())
}

#[test]
#[cfg(feature = "gpu")]
fn centroid_gpu_runs_only_when_named_and_is_not_supported_with_no_adapter() -> Result {
    assert!(Registry::builtin().choices().iter().all(|one| one.entry().id() != "centroid-gpu"));
    let id = "centroid-gpu:resolution=8,softness=2,substeps=2";
    let mut compare = sidle("compare ledges.txt --json -r", &[id]);
    let report = report(compare.env("WGPU_BACKEND", "noop").output()?)?;
    assert_eq!(report["resolvers"][0]["supported"], false);
    Ok(())
}

#[test]
#[cfg(feature = "gpu")]
#[ignore = "needs a graphics adapter"]
fn centroid_gpu_traces_as_the_raster_does() -> Result {
    let folder = tempfile::tempdir()?;
    let moves = folder.path().join("moves");
    std::fs::write(&moves, "0.07,0.05,60\n")?;
    let line = "trace maze --radius 0.4 --moves";
    let trace = |id| sidle(line, &[&moves.to_string_lossy(), "-r", id]).output();
    let (gpu, cpu) = (trace("centroid-gpu")?, trace("centroid-raster")?);
    assert!(gpu.status.success() && gpu.stdout == cpu.stdout, "{gpu:?}");
    Ok(())
}
