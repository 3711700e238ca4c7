//! Reading a page's address, such as `level=maze&r=sweep,tile-edge&size=0.8,0.8`. Its names are the
//! flags of `sidle view`. It can name nothing outside the program.

use std::str::FromStr;

use percent_encoding::percent_decode_str;
use sidle::limits::MAX_COORDINATE;
use sidle::{Shape, Vec2};
use sidle_lab::{Registry, Scenario, SideView};
use sidle_levels::{Level, LoadOptions};

use crate::session::{Held, Leg};
use crate::{Error, Viewer};

pub(crate) fn read(registry: &Registry, address: &str) -> Result<Viewer, Error> {
    let mut viewer = Viewer::new(registry.clone());
    let (mut radius, mut size) = (None, None);
    let [mut slope, mut gravity, mut jump] = [SideView::SLOPE, SideView::GRAVITY, SideView::JUMP];
    let (mut starts, mut legs) = (Vec::new(), Vec::new());
    for part in address.split('&').filter(|part| !part.is_empty()) {
        let part = percent_decode_str(part).decode_utf8_lossy();
        let (name, text) = part.split_once('=').unwrap_or((&part, "1"));
        let value = Value { name, text };
        match name {
            "level" => {
                let level = Level::builtin(text, &LoadOptions::default()).map_err(Error::input)?;
                viewer = viewer.with_level(level, LoadOptions::default());
            }
            "scenario" => {
                viewer = viewer.with_scenario(Scenario::named(text).map_err(Error::input)?)
            }
            "r" => {
                viewer = viewer.with_resolvers(registry.choose_list(text).map_err(Error::input)?)
            }
            "radius" => radius = Some(value.number()?),
            "size" => size = Some(value.pair()?),
            "bodies" => viewer = viewer.with_bodies(value.number()?),
            "right-of-way" => viewer = viewer.with_right_of_way(value.switch()?),
            "side-view" => viewer.changes.is_side_view = Some(value.switch()?),
            "slope" => slope = value.number()?,
            "gravity" => gravity = value.number()?,
            "jump" => jump = value.number()?,
            "fps" => viewer = viewer.with_fps(value.number()?),
            "speed" => viewer = viewer.with_speed(value.number()?),
            "pace" => viewer.timing.pace = value.number()?,
            "start" => starts.push(value.pair()?),
            "move" => legs.push(value.leg()?),
            "keys" => viewer.held.push(value.held()?),
            "step" => viewer = viewer.with_step(value.number()?),
            _ => {
                return Err(Error::input(format!(
                    "{name:?} is not something that an address can set"
                )));
            }
        }
    }
    viewer.side_view = SideView::new(slope, gravity, jump).map_err(Error::input)?;
    viewer.changes.start = starts.first().copied();
    viewer.changes.shape = shape(size, radius)?;
    if legs.is_empty() && starts.len() > 1 {
        return Err(Error::input("several starts need a move"));
    }
    Ok(if legs.is_empty() { viewer } else { viewer.with_moves(&starts, &legs) })
}

fn shape(size: Option<Vec2>, radius: Option<f32>) -> Result<Option<Shape>, Error> {
    let shape = match (size, radius) {
        (None, None) => return Ok(None),
        (None, Some(radius)) => Shape::circle(radius),
        (Some(size), radius) => Shape::rounded(size, radius.unwrap_or(0.0)),
    };
    match shape.map_err(Error::input)? {
        shape if shape.size().min_element() > 0.0 => Ok(Some(shape)),
        _ => Err(Error::input("a body's radius or size must be above 0")),
    }
}

struct Value<'a> {
    name: &'a str,
    text: &'a str,
}

impl Value<'_> {
    fn number<N: FromStr>(&self) -> Result<N, Error> {
        self.text.parse().map_err(|_| self.is_not("a number that fits"))
    }

    fn switch(&self) -> Result<bool, Error> {
        ["0", "1"]
            .contains(&self.text)
            .then(|| self.text == "1")
            .ok_or_else(|| self.is_not("0 or 1"))
    }

    fn pair(&self) -> Result<Vec2, Error> {
        self.text.split_once(',').and_then(|(x, y)| point(x, y)).ok_or_else(|| self.is_not("X,Y"))
    }

    fn leg(&self) -> Result<Leg, Error> {
        let leg = |cells: &[&str]| {
            let (motion, steps, is_dropping) = match *cells {
                [x, y] => (point(x, y)?, 1, false),
                [x, y, steps] => (point(x, y)?, steps.parse().ok()?, false),
                [x, y, steps, drop @ ("0" | "1")] => {
                    (point(x, y)?, steps.parse().ok()?, drop == "1")
                }
                _ => return None,
            };
            Some(Leg { motion, steps, is_dropping })
        };
        leg(&self.text.split(',').collect::<Vec<_>>()).ok_or_else(|| self.is_not("DX,DY,COUNT"))
    }

    fn held(&self) -> Result<Held, Error> {
        let held = |cells: &[&str]| {
            let (steering, rest) = match cells {
                ["script", rest @ ..] => (None, rest),
                [x, y, rest @ ..] => (Some(point(x, y)?), rest),
                _ => return None,
            };
            let (steps, stretch) = match rest {
                [steps] => (steps, 1.0),
                [steps, stretch] => {
                    (steps, stretch.parse().ok().filter(|by| (1.0..=1e4).contains(by))?)
                }
                _ => return None,
            };
            Some(Held { steering, steps: steps.parse().ok()?, stretch })
        };
        held(&self.text.split(',').collect::<Vec<_>>()).ok_or_else(|| self.is_not("VX,VY,COUNT"))
    }

    fn is_not(&self, expected: &str) -> Error {
        Error::input(format!("{} is {:?}, which is not {expected}", self.name, self.text))
    }
}

fn point(x: &str, y: &str) -> Option<Vec2> {
    let point = Vec2::new(x.parse().ok()?, y.parse().ok()?);
    point.abs().cmple(Vec2::splat(MAX_COORDINATE)).all().then_some(point)
}
