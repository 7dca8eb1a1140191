//! Has Lean check exported proofs.

use std::fs;

use laststone_report::export::{Export, Language};

use crate::{Case, folder, run, try_run};

fn proved() -> Vec<Case> {
    let new = Case::new;
    vec![
        new("1,3,7,8"),
        new("1,3,7,8").misere(),
        new("1,3,4").nimbers(),
        new("2,4,7"),
        new("1-10").misere(),
        new("nim"),
        new("nim").misere(),
        new("nim").nimbers(),
        new("3-14"),
        new("1-100").nimbers(),
        new("0.3122"),
        new("empty-and-divide"),
        new("a,b -> a-2*t,b+t; a+t,b-2*t"),
        new("a,b -> a-t,b; a,b-t").misere(),
        new("a,b -> a-t,b if t <= 5; a,b-t if t <= 5"),
        new("at,fun -> at-1,fun-2; at-2,fun-1"),
        new("n -> n+1 if n < 20; n+3 if n < 20"),
        new("n -> n-t if t % 2 == 1; n-2"),
        new("n,s where s <= 1 -> n-t,1 for t in {1,2} if s == 0; n-t,0 for t in {1,3} if s == 1"),
        new("a,b,c where c <= 3 -> a-t,b,c; a,b-t,c; a,b,c-t"),
        new("a,b,c -> a-t,b,c if t <= 4; a,b-t,c if t <= 6; a,b,c-t"),
        new("{1..k}"),
        new("{1..k}").nimbers(),
    ]
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_the_proofs_with_its_own_axioms_alone() {
    let (folder, cases) = (folder("lean"), proved());
    let proof = |(number, case): (usize, &Case)| {
        let prefix = Some(format!("Game{number}"));
        let code = case.write(&Export {
            prefix,
            ..case.export(Language::Lean)
        });
        let code = code.unwrap_or_else(|error| panic!("{case:?}: {error}"));
        format!("{code}end Game{number}\n")
    };
    let proofs = String::from_iter(cases.iter().enumerate().map(proof));
    fs::write(folder.join("Games.lean"), proofs).unwrap();
    let said = run(&folder, "lean Games.lean", "");
    assert_eq!(said.lines().count(), cases.len(), "{said}");
    for line in said.lines() {
        let axioms = line
            .split_once("solved' depends on axioms: ")
            .expect(line)
            .1;
        let mut axioms = axioms.trim_matches(['[', ']']).split(", ");
        assert!(
            axioms.all(|it| ["propext", "Classical.choice", "Quot.sound"].contains(&it)),
            "{line}"
        );
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_rejects_a_changed_formula_or_rule() {
    let folder = folder("lean-changed");
    let code = Case::new("1,3,7,8").code(Language::Lean).unwrap();
    for (right, wrong) in [("n % 15 = 0", "n % 15 = 1"), ("t = 7", "t = 6")] {
        assert!(code.contains(right), "{code}");
        fs::write(folder.join("Game.lean"), code.replacen(right, wrong, 1)).unwrap();
        let said = try_run(&folder, "lean Game.lean", "").unwrap_err();
        assert!(said.contains("sorryAx"), "{said}");
    }
}

#[test]
fn what_lean_cannot_be_given_is_refused_with_the_reason() {
    for (case, reason) in [
        (Case::new("kayles"), "split"),
        (Case::new("squares"), "not linear"),
        (Case::new("euclid"), "product"),
        (Case::new("wythoff"), "no short formula"),
        (Case::new("where t <= n/2"), "its formula has"),
        (Case::new("1,2").to(10), "no table"),
    ] {
        let refusal = case.code(Language::Lean).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{case:?}: {refusal}");
    }
}
