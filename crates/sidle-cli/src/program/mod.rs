//! `--program`: any program as a resolver. `docs/ports.md` has the protocol.

mod group;
mod pipes;
mod process;
mod talk;

use std::sync::Arc;

use anyhow::{Context, ensure};
use sidle::World;
use sidle_lab::{Choice, Entry, Error, Registry};
use sidle_levels::Level;

use crate::args::ResolverArgs;
use crate::level_json::LevelJson;
use talk::Talk;

pub const ID: &str = "program";
const FLAG: &str = "--program";

/// The flag, for the commands that take it.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct ProgramArgs {
    /// Add your own code, in any language, as the resolver `program`. It reads the level as a line
    /// of JSON, then answers each line x,y,dx,dy with a line x,y
    #[arg(id = "program", long = "program", value_name = "COMMAND")]
    command: Option<String>,
}

impl ProgramArgs {
    /// The registry, with the program if one was given. `level` is the one on the command line.
    pub fn register(&self, registry: &Registry, level: Option<&Level>) -> anyhow::Result<Registry> {
        let Some(command) = &self.command else { return Ok(registry.clone()) };
        ensure!(
            registry.choose(ID).is_err(),
            "this build has its own resolver named {ID}, which takes the place of {FLAG}"
        );
        let words: Arc<[String]> = words(command)?.into();
        let level = level.cloned();
        let build = move |world: &World| {
            let json = match level.as_ref().filter(|one| one.world().bounds() == world.bounds()) {
                Some(level) => serde_json::to_string(&LevelJson::of_edited(level, world)),
                None => serde_json::to_string(&LevelJson::of(&Level::new("", world.clone()))),
            };
            Talk::start(Arc::clone(&words), json.map_err(Error::other)?)
        };
        let summary = format!("The code that runs as: {command}");
        Ok(registry.clone().with(Entry::external(ID, &summary, [FLAG, command], build))?)
    }

    /// The resolvers, if any were named, and then the program if it is not among them.
    pub fn choices(
        &self,
        registry: &Registry,
        named: &ResolverArgs,
    ) -> anyhow::Result<Option<Vec<Choice>>> {
        let is_named = named.resolvers.iter().flat_map(|ids| ids.split(',')).any(|id| id == ID);
        ensure!(!is_named || registry.choose(ID).is_ok(), "the resolver {ID} needs {FLAG} COMMAND");
        let Some(mut choices) = named.choices(registry)? else { return Ok(None) };
        if self.command.is_some() && choices.iter().all(|choice| choice.entry().id() != ID) {
            choices.push(registry.choose(ID)?);
        }
        Ok(Some(choices))
    }

    /// Fails if the program cannot be started, for a command that would find that out only later.
    #[cfg(feature = "viewer")]
    pub fn try_starting(&self) -> anyhow::Result<()> {
        if let Some(command) = &self.command {
            Talk::start(words(command)?.into(), String::new())?;
        }
        Ok(())
    }
}

fn words(command: &str) -> anyhow::Result<Vec<String>> {
    let words = shlex::split(command)
        .with_context(|| format!("{FLAG} {command:?} has an open quote, or ends in a backslash"))?;
    ensure!(!words.is_empty(), "{FLAG} needs a command, such as 'python3 port.py'");
    Ok(words)
}
