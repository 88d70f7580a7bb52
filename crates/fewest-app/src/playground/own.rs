//! The scene for a file that a user has loaded or pasted.

use fewest_judge::Scene;
use fewest_puzzles::Result;

use super::{kind, sketch, tile_board};

/// `brought` has only the file and its name. A PNG file comes in Base64.
pub fn scene(brought: &Scene) -> Result<Scene> {
    let Scene { puzzle: name, file, .. } = brought;
    if name.to_ascii_lowercase().ends_with(".png") {
        let file = sketch::of_picture(name, file)?;
        return Ok(Scene { puzzle: format!("maze:{name}"), file, ..Scene::default() });
    }
    if let Some(tiles) = tile_board::scene(file) {
        return Ok(tiles);
    }
    let first_level = Scene { level: Some("1".to_owned()), ..brought.clone() };
    let has_levels = match kind::of(&first_level) {
        Some("sokoban") => true,
        Some(kind @ "rush-hour") => {
            let opens = |scene| kind::named_as(kind, scene).load().is_ok();
            !opens(brought) && opens(&first_level)
        }
        _ => false,
    };
    Ok(if has_levels { first_level } else { brought.clone() })
}
