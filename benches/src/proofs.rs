//! Finding and proving rules, beside the printing of a plain table of a million rows.

use crate::Comparison;
use crate::waits::beside_a_table;

/// Each command, with a line that it prints when it is right. A `·` is a space within an argument.
const PROVED: [(&str, &str); 16] = [
    ("prove where·t<=n/2", "one less than a power of 2"),
    ("prove laskers-nim --of nimbers", "Proved"),
    ("prove where·t·not·in·{2,3,7} --of nimbers", "Proved"),
    ("prove n,z->n-t,z;n,0·if·n>0 --of nimbers", "Proved"),
    ("prove 0.3F --of nimbers", "Proved"),
    ("prove empty-and-divide", "Proved"),
    (
        "prove a,b->a-x,b-min(a,b)+x·for·x·in·0..min(a,b)·if·x<a&&min(a,b)-x<b",
        "Proved",
    ),
    (
        "prove a,b,c->a-t,b,c;a,b-t,c;a,b,c-t",
        "nim-sum of a, b and c",
    ),
    (
        "prove a,b,c->x,y,c·for·x·in·0..a·for·y·in·0..b;x,b,y·for·x·in·0..a·for·y·in·0..c;\
         a,x,y·for·x·in·0..b·for·y·in·0..c",
        "Proved",
    ),
    ("prove wythoff", "golden ratio"),
    (
        "prove a,b->a-t,b·if·a+b>2;a,b-t·if·a+b>2;a-t,b-t·if·a+b>2",
        "28 states",
    ),
    (
        "prove a,b->a-t,b·if·a+b>5;a,b-t·if·a+b>5;a-t,b-t·if·a+b>5",
        "80 states",
    ),
    ("prove fibonacci-nim", "4 states"),
    ("solve wythoff 1e999 7e998", "wins"),
    (
        "losing a,b->a-x,b-min(a,b)+x·for·x·in·0..min(a,b)·if·x<a&&min(a,b)-x<b \
         --from 1 --to 7^17 --count",
        "10784223938983273",
    ),
    (
        "losing squares --to 1e5 --count --heaps 3 --unordered",
        "2586528661783",
    ),
];

const GIVEN_UP: [(&str, &str); 4] = [
    ("prove where·t<=n/3", "Not proved"),
    ("prove k=3", "Not proved"),
    (
        "prove a,b,c->a-t,b,c;a,b-t,c;a,b,c-t;a-t,b-t,c;a-t,b,c-t;a,b-t,c-t;a-t,b-t,c-t",
        "Not proved",
    ),
    ("prove where·t<=n/2 --of nimbers", "Not proved"),
];

/// The table takes about a fifth of a second, so the targets are one second and ten.
pub(crate) fn comparisons() -> Vec<Comparison> {
    let proved = beside_a_table("Proofs of rules", &PROVED, 0.2);
    let given_up = beside_a_table("Proofs that are given up", &GIVEN_UP, 0.02);
    proved.into_iter().chain(given_up).collect()
}
