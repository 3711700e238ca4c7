//! What the viewer's chooser is given to choose among.

use sidle_levels::{Level, LoadOptions, Menu, Role};

use crate::support::{load_by, rules};

const MAP: &str = r#"<map width="4" height="1" tilewidth="16" tileheight="16">
    <layer name="Grass"><data encoding="csv">1,1,1,1</data></layer>
    <layer name="Tall rocks"><data encoding="csv">2,0,0,0</data></layer>
</map>"#;

fn offers(menu: &Menu) -> Vec<String> {
    menu.offers.iter().map(|(rule, _)| rule.to_string()).collect()
}

#[test]
fn a_refusal_a_mistyped_rule_and_a_loaded_level_offer_the_same() {
    let refusal = load_by(MAP, &[]).unwrap_err();
    let menu = refusal.menu().unwrap();
    assert_eq!(offers(menu)[..2], ["layer:Grass", "layer:Tall rocks"]);
    assert_eq!(menu.suggested, [(Role::Solid, "layer:Tall rocks".parse().unwrap())]);

    assert_eq!(load_by(MAP, &["layer:Rox"]).unwrap_err().menu().unwrap().offers, menu.offers);
    let options = rules(&["layer:Tall rocks"]).with_menu(true);
    let level = Level::from_bytes("map", MAP.as_bytes(), &options).unwrap();
    assert_eq!(level.report().menu().unwrap().offers, menu.offers);
}

#[test]
fn a_file_that_no_rule_can_mend_has_no_menu() {
    assert!(load_by(&MAP[..80], &[]).unwrap_err().menu().is_none());
    let level = Level::from_bytes("grid", b"#P.#", &LoadOptions::default().with_menu(true));
    assert!(level.unwrap().report().menu().is_none());
}
