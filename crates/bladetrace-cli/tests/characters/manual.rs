//! The character files and the scene that the manual shows.

use super::*;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/{path}")).unwrap()
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    let (page, fence) = (read(&format!("docs/{page}")), format!("```{language}\n"));
    page.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

#[test]
fn the_character_files_bake_without_a_doubt() {
    let desk = Desk::new();
    for file in ["squire.glb", "axe.glb"] {
        std::fs::copy(asset(file), desk.path(file)).unwrap();
    }
    // The first is a whole file, and each of the others goes on from it.
    let examples = blocks("character-file.md", "toml");
    assert!(examples.len() > 1);
    desk.write("example.toml", examples.concat());
    let baked = desk.bake(&["example.toml", "--strict"]);
    let windows = Vec::from_iter(baked.animation("Slash").unwrap().windows());
    assert_eq!(windows, [("Sword", 9.0 / 30.0..13.0 / 30.0)]);
    assert_eq!(baked.animation("Chop").unwrap().windows().next().unwrap().0, "Axe");
}

#[test]
fn the_scene_prints_what_its_guide_says() {
    let scene = "examples/scenes/parry.json";
    assert_eq!(blocks("scenes.md", "json"), [read(scene)]);
    let printed = Desk::new().run(&["run", &format!("{ROOT}/{scene}")]);
    assert!(printed.contains(&blocks("scenes.md", "text")[0]), "{printed}");
}
