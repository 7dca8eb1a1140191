//! What is refused, and what is marked as not proved.

use laststone_base::Remedy;
use laststone_report::export::{Export, Language};

use crate::Case;

#[test]
fn the_table_that_a_hint_offers_is_exported() {
    for case in [
        Case::new("squares"),
        Case::new("wythoff").nimbers(),
        Case::new("a,b,c -> a-t*t,b,c; a,b-t*t,c-t"),
    ] {
        let quick = laststone_host::Resources::default().with_budget(50_000_000);
        let refusal = case
            .export(Language::C)
            .code(&case.game.parse().unwrap(), &quick);
        let Some(Remedy::ExportTable(last)) = refusal.err().and_then(|it| it.remedy()) else {
            panic!("{case:?} is offered no table");
        };
        assert!(
            case.to(last)
                .code(Language::C)
                .unwrap()
                .contains("best_move")
        );
    }
}

#[test]
fn any_multiplier_is_exported_with_no_table() {
    for case in [Case::new("k=100000"), Case::new("fibonacci-nim").to(100)] {
        let code = case.code(Language::C).unwrap();
        assert!(code.contains("take_within") && !code.contains("static const"));
    }
}

#[test]
fn a_prefix_must_be_a_name() {
    let case = Case::new("1,3,4");
    let with = |prefix: &str| {
        let prefix = Some(prefix.into());
        case.write(&Export {
            prefix,
            ..case.export(Language::Rust)
        })
    };
    for bad in ["", "_", "9lives", "a b", "a;b", "é"] {
        assert!(with(bad).is_err(), "{bad:?}");
    }
    let code = with("two_words_").unwrap();
    for name in ["fn two_words_wins(", "TWO_WORDS_LARGEST", "TwoWordsLeaves"] {
        assert!(code.contains(name), "{name}");
    }
}

#[test]
fn an_observed_formula_is_given_only_when_asked_for_and_says_so_first() {
    let observed = |case: &Case| {
        let observed = true;
        case.write(&Export {
            observed,
            ..case.export(Language::Python)
        })
    };
    let unproved = Case::new("where n % t == 0 && t < n");
    assert!(unproved.code(Language::Python).is_err());
    let code = observed(&unproved).unwrap();
    assert!(
        code.starts_with("# NOT PROVED") && !code.contains("is proved"),
        "{code}"
    );
    let proved = Case::new("empty-and-divide");
    assert_eq!(observed(&proved), proved.code(Language::Python));
}
