//! The README's pictures.

use anyhow::Result;

use crate::workspace::cargo;

pub fn run() -> Result<()> {
    cargo(
        "run -q -p day17-pyroclastic -- inputs/day17-pyroclastic/example.txt --plot docs/tower.svg",
    )?;
    cargo("run -q -p day14-tilt -- inputs/day14-tilt/example.txt --spins 3 --animate docs/tilt.gif")
}
