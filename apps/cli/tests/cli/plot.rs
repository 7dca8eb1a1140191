//! Pictures: what each one states is read back from its SVG, and compared with the solver.

use std::collections::BTreeSet;
use std::path::Path;

use laststone_host::{Engine, Error, Game, Span, Sum};
use roxmltree::{Document, Node};

use crate::{answer, refused};

const LOSES: &str = "#12306b";

/// Gives `check` the picture, which must be well-formed.
#[track_caller]
fn plotted<T>(arguments: &str, check: impl FnOnce(Picture) -> T) -> T {
    let svg = answer(&format!("plot {arguments} -o -"));
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{arguments}");
    assert!(svg.len() < 300_000, "{arguments}: {} bytes", svg.len());
    check(Picture(Document::parse(&svg).unwrap().root_element()))
}

#[derive(Clone, Copy)]
struct Picture<'a>(Node<'a, 'a>);

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

fn numbers(text: &str) -> Vec<f64> {
    let words = text.split(|c: char| !c.is_ascii_digit() && !".-".contains(c));
    words.filter_map(|word| word.parse().ok()).collect()
}

fn texts(node: Node) -> Vec<String> {
    let texts = node.descendants().filter(|node| node.has_tag_name("text"));
    Vec::from_iter(texts.map(|text| text.text().unwrap().trim().into()))
}

impl<'a> Picture<'a> {
    fn all(self, class: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
        let nodes = self.0.descendants();
        nodes.filter(move |node| node.attribute("class") == Some(class))
    }

    fn says(self, words: &str) -> bool {
        texts(self.0).join(" ").contains(words)
    }

    /// The rows of a board from the top down: whether each square is marked as losing, and its text.
    fn rows(self) -> Vec<Vec<(bool, Vec<String>)>> {
        let outline = |square: Node<'a, 'a>| square.first_element_child().unwrap();
        let place =
            |&square: &Node<'a, 'a>| ["y", "x"].map(|at| number(outline(square), at) as u64);
        let mut squares = Vec::from_iter(self.all("square"));
        squares.sort_by_key(place);
        let read = |&square| {
            (
                outline(square).attribute("fill") == Some(LOSES),
                texts(square),
            )
        };
        let rows = squares.chunk_by(|a, b| place(a)[0] == place(b)[0]);
        rows.map(|row| row.iter().map(read).collect()).collect()
    }

    fn frame(self) -> [f64; 2] {
        ["width", "height"].map(|side| number(self.all("frame").next().unwrap(), side))
    }

    /// The dots, as parts of the frame's width and height from its lower left corner.
    fn dots(self) -> Vec<[f64; 2]> {
        let (path, [width, height]) = (self.all("dots").next().unwrap(), self.frame());
        let dots = numbers(path.attribute("d").unwrap());
        Vec::from_iter(
            dots.chunks(3)
                .map(|dot| [dot[0] / width, 1.0 - dot[1] / height]),
        )
    }

    /// The dots as whole numbers, where the axes run from 0 to `last`.
    fn points(self, last: [u64; 2]) -> Vec<[u64; 2]> {
        let whole = |dot: [f64; 2]| [0, 1].map(|at| (dot[at] * (last[at] + 1) as f64) as u64);
        self.dots().into_iter().map(whole).collect()
    }

    /// What the legend says of the colour at a point, given as parts of the frame from its upper left.
    fn meaning(self) -> impl Fn(f64, f64) -> Option<String> {
        let legend = self.all("legend").next().unwrap();
        let mut blocks = Vec::new();
        for path in self.all("blocks") {
            let fill = path.attribute("fill");
            let swatch = legend.children().find(|key| key.attribute("fill") == fill);
            let meaning = texts(swatch.unwrap().next_sibling_element().unwrap()).remove(0);
            let (mut x, mut y) = (0.0, 0.0);
            for block in numbers(path.attribute("d").unwrap()).chunks(5) {
                (x, y) = (x + block[0], y + block[1]);
                blocks.push((x..x + block[2], y..y + block[3], meaning.clone()));
            }
        }
        let [width, height] = self.frame();
        move |x, y| {
            let (x, y) = (x * width, y * height);
            let top = blocks
                .iter()
                .rfind(|at| at.0.contains(&x) && at.1.contains(&y));
            top.map(|block| block.2.clone())
        }
    }
}

fn losing(arguments: &str) -> BTreeSet<u64> {
    let listed = answer(&format!("losing {arguments}"));
    listed.lines().map(|heap| heap.parse().unwrap()).collect()
}

fn losing_pairs(arguments: &str) -> BTreeSet<[u64; 2]> {
    let heaps = numbers(&answer(&format!("losing wythoff {arguments}")));
    let both_orders = |pair: &[f64]| [[pair[0], pair[1]], [pair[1], pair[0]]];
    let pairs = heaps.chunks(2).flat_map(both_orders);
    pairs.map(|pair| pair.map(|heap| heap as u64)).collect()
}

fn nimbers(game: &str, last: u64) -> Vec<u64> {
    let game = game.replace('·', " ").parse().unwrap();
    let (span, mut values) = (Span::new(game, 0, last), Vec::new());
    let listed = Engine::default().nimbers(&span, |_, nimber| {
        values.push(nimber);
        Ok::<_, Error>(())
    });
    listed.map(|()| values).unwrap()
}

fn pair_nimber(engine: &mut Engine, pair: [u64; 2]) -> u64 {
    let game: Game = "wythoff".parse().unwrap();
    engine.nimber(&Sum::new(game, pair).unwrap()).unwrap()
}

/// The middle of one of `count` equal parts.
fn middle(index: u64, count: u64) -> f64 {
    (index as f64 + 0.5) / count as f64
}

/// A cell is blank if it holds nothing. Otherwise its share is within the bounds of its colour.
#[track_caller]
fn check_share(meaning: Option<String>, share: f64) {
    let is_true = match numbers(meaning.as_deref().unwrap_or(""))[..] {
        [low, high] => low < 100.0 * share && 100.0 * share <= high,
        [high] => 0.0 < share && 100.0 * share <= high,
        _ => share == 0.0,
    };
    assert!(is_true, "{share} is shown as {meaning:?}");
}

const GAMES: [&str; 11] = [
    "1,3,4",
    "squares",
    "k=2",
    "nim",
    "3-7",
    "kayles",
    "0.16",
    "grundy",
    "1000",
    "1,primes",
    "where·t<=n/2&&t&1>0",
];

#[test]
fn a_small_range_numbers_every_heap_and_marks_those_that_lose() {
    let plays = GAMES.map(|game| [game.into(), format!("{game} --misere")]);
    for game in plays
        .concat()
        .into_iter()
        .chain(["k=2 --last-take 1".into()])
    {
        for last in [0, 1, 2, 24] {
            let arguments = format!("{game} --to {last}");
            let losing = losing(&arguments);
            let square = |heap| (losing.contains(&heap), vec![heap.to_string()]);
            plotted(&arguments, |picture| {
                let expected = Vec::from_iter((0..=last).map(square));
                assert_eq!(picture.rows().concat(), expected, "{arguments}");
                assert!(picture.says("the player to move loses"));
            });
        }
    }
}

#[test]
fn a_small_range_shows_every_nim_value() {
    for game in GAMES {
        for last in [0, 1, 300] {
            let square = |(heap, nimber): (u64, u64)| {
                (nimber == 0, vec![heap.to_string(), nimber.to_string()])
            };
            let expected = Vec::from_iter((0..).zip(nimbers(game, last)).map(square));
            plotted(&format!("{game} --to {last} --of nimbers"), |picture| {
                assert_eq!(picture.rows().concat(), expected, "{game}");
            });
        }
    }
}

#[test]
fn a_row_is_whole_periods_unless_a_fold_is_given() {
    for (arguments, fold, period) in [
        ("1,3,4 --to 60", 7, Some("7 from heap 0")),
        ("1,3,4 --to 60 --fold 9", 9, Some("7 from heap 0")),
        ("1 --to 20", 6, Some("2 from heap 0")),
        ("kayles --to 95 --of nimbers", 12, Some("12 from heap 71")),
        ("grundy --to 95 --of nimbers --fold 3", 3, None),
        ("squares --to 100", 10, None),
        ("k=2 --misere --last-take 1 --to 30", 10, None),
    ] {
        plotted(arguments, |picture| {
            assert_eq!(picture.rows()[0].len(), fold, "{arguments}");
            assert!(picture.says(&format!("heap mod {fold}")));
            let stated = format!("Period {}", period.unwrap_or_default());
            assert_eq!(picture.says(&stated), period.is_some(), "{arguments}");
        });
    }
}

#[test]
fn a_longer_range_still_has_a_cell_for_each_heap() {
    for (game, last, fold) in [("squares", 5_000, 65), ("2,5,7", 2_000, 22), ("3", 99, 240)] {
        let losing = losing(&format!("{game} --to {last}"));
        plotted(&format!("{game} --to {last} --fold {fold}"), |picture| {
            let (meaning, columns, rows) = (picture.meaning(), fold.min(last + 1), last / fold + 1);
            for heap in 0..columns * rows {
                let expected = match losing.contains(&heap) {
                    true => Some("the player to move loses (P)"),
                    false => (heap > last).then_some("past the range"),
                };
                let shown = meaning(middle(heap % fold, columns), middle(heap / fold, rows));
                assert_eq!(shown.as_deref(), expected, "{game} {heap}");
            }
            assert!(picture.says(&format!("{} heaps lose", losing.len())));
        });
    }
}

#[test]
fn a_period_folds_into_one_column_for_each_losing_residue() {
    plotted("1,3,7,8 --to 1e6", |picture| {
        assert!(picture.says("{1, 3, 7, 8}") && picture.says("heap mod 15"));
        let meaning = picture.meaning();
        for depth in [0.001, 0.5, 0.999] {
            let marked = (0..15).filter(|&column| meaning(middle(column, 15), depth).is_some());
            assert_eq!(BTreeSet::from_iter(marked), losing("1,3,7,8 --to 14"));
        }
    });
}

#[test]
fn a_few_losing_heaps_in_a_long_range_are_not_binned() {
    plotted("nim --misere --to 1e6", |picture| {
        let meaning = picture.meaning();
        assert!(picture.says("1 heap loses. None is above 1."));
        let column = middle(1, 60);
        assert!(meaning(column, 0.001).is_some_and(|says| says.contains("loses")));
        assert_eq!([meaning(column, 0.01), meaning(0.001, 0.001)], [None, None]);
    });
}

#[test]
fn a_band_is_shaded_by_the_share_that_loses() {
    let losing = losing("squares --to 59999");
    plotted("squares --to 59999 --fold 10", |picture| {
        assert!(picture.says("in bands of 100 rows"));
        let meaning = picture.meaning();
        for (band, column) in (0..60).flat_map(|band| (0..10).map(move |column| (band, column))) {
            let heaps = losing.range(band * 1000..(band + 1) * 1000);
            let share = heaps.filter(|&heap| heap % 10 == column).count() as f64 / 100.0;
            let shown = meaning(middle(column, 10), middle(band, 60));
            check_share(shown, share);
        }
    });
}

#[test]
fn each_nim_value_of_a_longer_range_is_a_dot() {
    let values = nimbers("grundy", 2_000);
    let largest = *values.iter().max().unwrap();
    plotted("grundy --to 2000 --of nimbers", |picture| {
        let expected = Vec::from_iter((0..).zip(&values).map(|(heap, &nimber)| [heap, nimber]));
        assert_eq!(picture.points([2_000, largest]), expected);
        assert!(picture.says(&format!("The largest is {largest},")));
    });
}

#[test]
fn a_column_is_shaded_by_the_share_with_each_nim_value() {
    // The values of the second game outgrow the rows twice.
    for (game, band) in [("squares", 1), ("1-799", 4)] {
        let values = nimbers(game, 19_999);
        let rows = values.iter().max().unwrap() / band + 1;
        plotted(&format!("{game} --to 19999 --of nimbers"), |picture| {
            assert!(picture.says("in columns of 200 heaps"));
            let meaning = picture.meaning();
            for (column, values) in (0..).zip(values.chunks(200)).step_by(9) {
                for row in 0..rows {
                    let count = values.iter().filter(|&value| value / band == row).count();
                    let shown = meaning(middle(column, 100), 1.0 - middle(row, rows));
                    check_share(shown, count as f64 / 200.0);
                }
            }
        });
    }
}

#[test]
fn losing_openings_are_dots_on_a_logarithmic_scale() {
    let losing = losing("k=2 --from 1 --to 1e6");
    plotted("k=2 --to 1e6", |picture| {
        assert_eq!(picture.dots().len(), losing.len());
        for ([_, up], heap) in picture.dots().into_iter().zip(losing) {
            assert!((up * 6.0 - (heap as f64).log10()).abs() < 0.01, "{heap}");
        }
        assert!(picture.says("29 openings lose") && picture.says("832,040"));
    });
}

#[test]
fn wythoffs_board_marks_the_losing_pairs() {
    for arguments in ["--to 0", "--to 1 --misere", "--to 20", "--to 40 --misere"] {
        let pairs = losing_pairs(arguments);
        plotted(&format!("wythoff {arguments}"), |picture| {
            let rows = picture.rows();
            assert_eq!(rows.len(), numbers(arguments)[0] as usize + 1);
            for (y, row) in (0..).zip(rows.into_iter().rev()) {
                for (x, (is_marked, labels)) in (0..).zip(row) {
                    assert_eq!(is_marked, pairs.contains(&[x, y]), "{arguments}: {x} {y}");
                    assert!(labels.iter().all(|label| *label == format!("{x},{y}")));
                }
            }
        });
    }
}

#[test]
fn a_written_game_is_drawn_with_its_first_number_across() {
    let game = "a,b->a-t,b;a,b-2*t";
    let listed = numbers(&answer(&format!("losing {game} --to 200")));
    let mut drawn = plotted(&format!("{game} --to 200"), |it| it.points([200; 2]));
    drawn.sort_unstable();
    assert!(
        drawn
            .concat()
            .into_iter()
            .eq(listed.iter().map(|&n| n as u64))
    );
}

#[test]
fn wythoffs_rays_are_made_of_losing_pairs() {
    let drawn = |last: u64| {
        let points = |picture: Picture| BTreeSet::from_iter(picture.points([last; 2]));
        plotted(&format!("wythoff --to {last}"), points)
    };
    assert_eq!(drawn(1_000), losing_pairs("--to 1000"));
    let sample = drawn(3_000);
    assert!(sample.len() > 500 && sample.is_subset(&losing_pairs("--to 3000")));
    plotted("wythoff --to 2^64-1", |picture| {
        assert!(picture.says("ratio 1.6180"));
    });
}

#[test]
fn wythoffs_nim_values_are_numbered_or_shaded() {
    let mut engine = Engine::default();
    for last in [0, 1, 40] {
        let rows = plotted(&format!("wythoff --to {last} --of nimbers"), |it| it.rows());
        let mut square = |x, y| {
            let nimber = pair_nimber(&mut engine, [x, y]);
            (nimber == 0, vec![nimber.to_string()])
        };
        let row = |y| Vec::from_iter((0..=last).map(|x| square(x, y)));
        assert_eq!(rows, Vec::from_iter((0..=last).rev().map(row)));
    }
    plotted("wythoff --to 60 --of nimbers", |picture| {
        let meaning = picture.meaning();
        for (x, y) in (0..=60).flat_map(|x| (0..=60).map(move |y| (x, y))) {
            let bounds = numbers(&meaning(middle(x, 61), 1.0 - middle(y, 61)).unwrap());
            let nimber = pair_nimber(&mut engine, [x, y]) as f64;
            assert!((bounds[0]..=bounds[bounds.len() - 1]).contains(&nimber));
        }
    });
}

#[test]
fn no_axis_runs_past_the_range() {
    for (arguments, across, up) in [
        ("squares --to 1999", 64, 1_999),
        ("squares --to 99 --fold 240", 99, 99),
        ("squares --to 199999 --fold 240", 239, 199_999),
        ("cubes --to 99999 --of nimbers", 99_999, 99),
        ("nim --to 999999 --of nimbers", 999_999, 999_999),
        ("k=1000 --to 999999", 9_999, 999_999),
        ("k=2 --misere --to 9999", 0, 9_999),
        ("wythoff --to 99", 99, 99),
        ("wythoff --to 299 --of nimbers", 299, 299),
    ] {
        plotted(arguments, |picture| {
            for (axis, last) in [("x", across), ("y", up)] {
                let tick = |label| texts(label)[0].replace(',', "").parse::<u64>().unwrap();
                let highest = picture.all(axis).map(tick).max().unwrap();
                assert!(highest <= last, "{arguments}: {highest}");
            }
        });
    }
}

#[test]
fn a_long_title_is_wrapped_and_stays_text() {
    let moves = Vec::from_iter((1..40u64).map(|take| (take * 1_000_000_007).to_string()));
    let condition = "where t < n && (n & t) > 0".to_owned() + &" && n % t < 9".repeat(70);
    for game in [moves.join(","), condition] {
        let brief = game.parse::<Game>().unwrap().brief();
        plotted(&format!("{} --to 9", game.replace(' ', "·")), |picture| {
            let title = picture.0.first_element_child().unwrap().text().unwrap();
            let tight = |text: &str| text.replace(' ', "");
            assert!(tight(title).contains(&tight(&brief)), "{title}");
            let is_title = |line: &Node| line.attribute("font-size") == Some("18");
            let lines = Vec::from_iter(picture.0.descendants().filter(is_title).flat_map(texts));
            let room = (number(picture.0, "width") / 11.0) as usize;
            assert!(lines.len() > 1 && lines.iter().all(|line| line.chars().count() < room));
        });
    }
}

#[test]
fn a_long_theorem_stays_within_the_picture() {
    plotted("{1,2,k} --to 30", |picture| {
        let room = (number(picture.0, "width") / 7.0) as usize;
        let lines = picture.0.descendants().filter(|it| it.has_tag_name("text"));
        let lines = Vec::from_iter(lines.flat_map(texts));
        assert!(lines.iter().any(|line| line.contains("Proved")));
        assert!(lines.iter().all(|line| line.chars().count() < room));
    });
}

/// The limit is on the whole process, as `--max-memory` only counts the solver's tables.
#[cfg(target_os = "linux")]
#[test]
fn large_nim_values_need_no_more_memory() {
    for game in ["1-60000", "nim"] {
        let plot = format!("plot {game} --to 1e7 --of nimbers --threads 1 -o -");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!(r#"ulimit -d 10000; "$0" {plot}"#)]);
        let output = shell.arg(env!("CARGO_BIN_EXE_laststone")).output().unwrap();
        assert!(output.status.success(), "{game}: {output:?}");
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    refused("plot wythoff --to 9 --fold 3 -o -", 2, "single heaps");
    refused("plot wythoff --to 2^64-1 --of nimbers -o -", 3, "2^30");
    refused("plot wythoff --to 1e9 --of nimbers -o -", 3, "memory");
    refused("plot staircase --to 9 -o -", 2, "one or two numbers");
    refused(
        "plot nim --to 9 --of nimbers --misere -o -",
        2,
        "normal play",
    );
    refused(
        "plot nim --to 1e4 --of nimbers --fold 9 -o -",
        2,
        "41 by 41",
    );
    refused("plot nim --to 2^64-1 --of nimbers -o -", 3, "2^30");
    refused("plot nim --to 9 --fold 241 -o -", 2, "from 1 to 240");
}

#[test]
fn a_plot_that_would_take_hours_is_refused_before_it_starts() {
    // Scattered moves, which have no short period.
    let take = |index: u64| (index * 100 + index * index % 97).to_string();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, Vec::from_iter((1..700_000).map(take)).join("\n")).unwrap();
    let game = file.path().to_str().unwrap().replace(' ', "·");
    // The nim-values of 10^9 heaps would be refused for their memory.
    for (of, last) in [("outcomes", "1e9"), ("nimbers", "7e8")] {
        refused(
            &format!("plot @{game} --to {last} --of {of} -o -"),
            3,
            "budget",
        );
    }
}

#[test]
fn a_refused_plot_leaves_the_old_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.svg");
    let name = path.to_str().unwrap().replace(' ', "·");
    answer(&format!("plot squares --to 100 -o {name}"));
    let old = std::fs::read(&path).unwrap();
    refused(&format!("plot squares --to 1e13 -o {name}"), 3, "2^30");
    refused(
        &format!("plot squares --to 9 -o {name}/inside.svg"),
        1,
        "cannot write",
    );
    refused(&format!("plot squares --to 9 -o {name}.png"), 2, ".svg");
    assert!(old.starts_with(b"<svg") && std::fs::read(&path).unwrap() == old);
}

/// `TRYCMD=overwrite` renews them, as it does the manual's other output.
#[test]
fn the_manuals_pictures_are_what_its_commands_make() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let page = std::fs::read_to_string(docs.join("plots.md")).unwrap();
    let command = |line| str::strip_prefix(line, "$ laststone ")?.split_once(" -o ");
    let commands = Vec::from_iter(page.lines().filter_map(command));
    assert_eq!(commands.len(), page.matches("](images/").count());
    for (arguments, name) in commands {
        assert!(page.contains(&format!("](images/{name})")), "{name}");
        let (svg, path) = (
            answer(&format!("{arguments} -o -")),
            docs.join("images").join(name),
        );
        if std::env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
            std::fs::write(&path, &svg).unwrap();
        }
        let shown = std::fs::read_to_string(&path).unwrap();
        assert!(shown.lines().eq(svg.lines()), "{name} is out of date");
    }
}
