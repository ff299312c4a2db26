//! The README's pictures.

use std::path::Path;

use anyhow::Result;

use crate::workspace::cargo;

pub fn run(root: &Path) -> Result<()> {
    cargo(
        root,
        "run -q -p day17-pyroclastic -- inputs/day17-pyroclastic/example.txt --plot docs/tower.svg",
    )?;
    cargo(
        root,
        "run -q -p day14-tilt -- inputs/day14-tilt/example.txt --spins 3 --animate docs/tilt.gif",
    )
}
