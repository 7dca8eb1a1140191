//! A batch is answered for the positions that it shows, or refused with the cause.
//!
//! In these files `¶` is a line break.

use crate::{fails_on, fed, run};

/// `positions` has a comma between one and the next.
#[track_caller]
fn reads(options: &str, file: &str, positions: &str) {
    let answers = fed(
        format!("solve 1,3,7,8 - {options}").trim(),
        file.replace('¶', "\n"),
    );
    let read: Vec<_> = answers
        .lines()
        .filter_map(|line| Some(line.split_once(':')?.0))
        .collect();
    assert_eq!(read.join(", "), positions, "{file}");
}

#[track_caller]
fn refuses(options: &str, file: &str, cause: &str) {
    let arguments = format!("solve 1,3,7,8 - {options}");
    assert_eq!(
        fails_on(arguments.trim(), file.replace('¶', "\n"), 2, cause),
        "",
        "{file}"
    );
}

fn notes(file: &str) -> String {
    run("solve 1,3,7,8 -", file.replace('¶', "\n")).err
}

#[test]
fn the_header_shows_which_column_holds_the_heaps() {
    for file in [
        "Game,Stones¶1,15",
        "Nr,heap¶1,15",
        "id heap¶1 15",
        "id  Heap size¶1  15",
        "Unnamed: 0,heap¶1,15",
        ",heap¶0,15",
        "\"\",\"x\"¶\"1\",15",
        "id,n¶1,15",
        "#,n¶1,15",
        "heap id,Number of stones¶1,15",
        "Date;Heap;Score¶2026-12-25;15,00;2,5",
        "Name\tPile¶\t15",
        "| id | heap |¶|---:|---:|¶| 1 | 15 |",
        "序号，石子数¶1，15",
        "heap,note¶15,\"one, \"\"two\"\"¶¶# three\"",
        "heap,note¶15,a 5\" nail",
        "Größe;Bemerkung¶15;erster Versuch",
        "heap,outcome,nimber,take¶15,loss,0,",
    ] {
        reads("", file, "15");
    }
    assert!(notes("Game,Stones¶1,15").contains("the heaps are in column 'Stones'"));
}

#[test]
fn columns_of_heaps_are_a_sum() {
    for header in [
        "a,b",
        "heap 1,heap 2",
        "h1,h2",
        "Left pile,Right pile",
        "Game 1,Game 2",
        "heaps",
        "a,b,c",
    ] {
        reads(
            "",
            &format!("{header}¶3,4¶5¶(6, 7)¶8 9"),
            "3 4, 5, 6 7, 8 9",
        );
    }
    reads("", "heap 1 heap 2¶3 4¶5", "3 4, 5");
    reads("", "left right¶3 4", "3 4");
    reads("", "Test cases¶3 4¶5,6,7", "3 4, 5 6 7");
    reads("", "Positions to check¶3 4 5", "3 4 5");
    reads("", "id,a,b,remark¶1,3,4,9", "3 4");
    assert!(notes("a,b¶3,4").contains("columns 'a', 'b' are the heaps of a sum; --column"));
}

#[test]
fn plain_lines_of_any_length_and_line_end() {
    let heaps = [
        "0",
        "9999999999999999999",
        "18446744073709551615",
        "18446744073709551616",
        "7",
    ];
    for end in ["\n", "\r\n", "\r", "\n\n"] {
        reads("", &(heaps.join(end) + end), &heaps.join(", "));
    }
}

#[test]
fn column_picks() {
    let file = "Round,Alice,Bob¶1,3,4";
    reads("--column bob", file, "4");
    reads("--column Alice --column ROUND", file, "1 3");
    reads("--column 2", file, "3");
    reads("--column bob", "Round Alice Bob¶1 3 4", "4");
    reads("--column 2", "Alice,15¶Bob,7", "15, 7");
    reads("--column 2", "1 15¶2 7", "15, 7");
    reads("--column h5", "Year,2026¶h5¶7", "7");
    reads("--column stones", "heap,stones¶1,15", "15");
    refuses("--column Carol", file, "line 1: there is no column 'Carol'");
    refuses("--column 4", file, "'Round', 'Alice', 'Bob'");
    refuses("--column a", "a,A¶1,2", "more than one column is named 'a'");
    refuses("--column heap", "1,15", "no header");
    refuses(
        "",
        "heap,stones¶1,15",
        "more than one column may hold the heaps",
    );
    refuses("", "id,name¶1,Bob", "none of the columns");
}

#[test]
fn each_row_must_fit_the_header() {
    for file in [
        "heap¶12,5",
        "heap¶1 234",
        "Heap size¶1 234",
        "N (stones)¶3 4",
        "n¶12,5",
        "Größe¶1 234",
        "Number of stones¶1 234 567",
        "heap,¶12,5",
        "a,b¶1,2,3",
    ] {
        refuses("", file, "more cells than the header has columns");
    }
    refuses("", "a;b¶12,5;30", "line 2: column 'a': '12,5'");
    refuses("", "a;b¶1,234;30", "one number or several");
    refuses("", "a,b¶l5,7", "column 'a': 'l5'");
    refuses("", "a,b¶N/A,7", "column 'a': 'N/A'");
    refuses("", "id,heap¶15", "has no heap");
    fails_on(
        "solve 1 -",
        "id,heap\n1,15\nTotal,15\n",
        2,
        "line 3: this row is a total",
    );
    refuses("", "heap,note¶15,\"open¶7,", "a quote is not closed");
    fails_on(
        "solve 1 -",
        "id heap\n1 15\n2\n",
        2,
        "line 3: '2' has fewer cells",
    );
    fails_on(
        "solve 1 -",
        "a,b\nfive,7\n3,4\n",
        2,
        "words in the first row",
    );
}

#[test]
fn a_cell_is_one_number_unless_its_column_lists_heaps() {
    reads(
        "",
        "heap¶\"1,234\"¶\"1 234\"¶1\u{202f}234",
        "1234, 1234, 1234",
    );
    reads("", "id;heap¶1;\"1,234\"¶2;1 234", "1234, 1234");
    reads(
        "",
        "heaps¶\"100 200 300\"¶\"1,234\"¶\"1 000\"",
        "100 200 300, 1234, 1000",
    );
    refuses("", "\"100 200 300\"", "one number or several");

    let own = fed("solve 1,3,7,8 - --format csv --explain", "100 200 300\n7\n");
    assert_eq!(fed("solve 1,3,7,8 - --format csv --explain", &own), own);
}

#[test]
fn titles_are_passed_over() {
    for top in [
        "Title¶heap",
        "Nim homework¶n",
        "2026-12-25¶heap",
        "Week 12,,¶Exported,2026-12-25,¶,,¶Größe,,",
        "2026 results¶k=2¶¶Stones",
        "Heaps, by size¶heap",
    ] {
        reads("", &format!("{top}¶15"), "15");
    }
    reads(
        "",
        "Stones,,¶,,¶Game,Stones,Notes¶1,15,¶,,¶2,7,last",
        "15, 7",
    );
    assert!(notes("Title¶heap¶5").contains("line 1: 'Title' was passed over as a title"));
    assert!(notes("heap¶5").contains("line 1: 'heap' was passed over as a header"));
}

#[test]
fn a_date_is_never_a_heap() {
    for date in [
        "2026-12-25",
        "2026-1-5",
        "2026-12",
        "25-12-10",
        "25.12.2026",
        "12/25/2026",
    ] {
        for file in ["@¶5", "heap¶@", "a,b¶1,@", "heaps¶5 @"] {
            refuses("", &file.replace('@', date), "a date");
        }
        fails_on("judge stones-1378", date, 2, "a date");
    }
    reads("", "3000-12-25¶2026-100", "2963, 1926");
}

#[test]
fn a_mistyped_first_line_is_never_dropped() {
    for first in [
        "n=5", "n = 1", "heap: 5", "N/A", "#N/A", "NaN", "l5", "l00", "O1", "q5", "5x", "l5,7",
        "n=5,m=6",
    ] {
        refuses("", &format!("{first}¶7"), "line 1: ");
    }
    for first in ["five", "x", "N/A"] {
        refuses("", &format!("heap¶{first}¶7"), "line 2: ");
    }
    refuses("", "five", "line 1: 'five' is not a number");
    refuses("", &"Alice,15¶".repeat(30), "line 1: 'Alice'");
    reads("", "V1¶7", "7");
}

#[test]
fn a_comment_may_end_a_line() {
    for file in [
        "3 4 # note¶5#why?",
        "#moves¶3 4¶## More, by size¶5 #last",
        "a,b¶#first¶3,4 # x, y¶#next¶5,# note",
    ] {
        reads("", file, "3 4, 5");
    }
    reads("", "a,b,c¶3,4 # two, easy¶5,6,7", "3 4, 5 6 7");
    reads("", "id heap¶1 15 # note¶#more¶2 7", "15, 7");
    // In a table that has a place for words, # is one of them.
    reads("", "#id,heap¶#one,15¶case # 2,7", "15, 7");
    for cell in ["#5", "#N/A", "#DIV/0!", "####"] {
        refuses("", &format!("3 {cell}"), cell);
    }
}

#[test]
fn the_number_of_a_row_is_no_heap() {
    for line in [
        "1) 3 3",
        "(1) 3 3",
        "[1] 3 3",
        "（1）3 3",
        "1) (3, 3)",
        "1) 3",
    ] {
        refuses("", line, "the number of its row");
        fails_on("judge stones-1378", line, 2, "the number of its row");
    }
    reads(
        "",
        "(1) (3) (3)¶[1],[2]¶(5)¶(1, 2) 3",
        "1 3 3, 1 2, 5, 1 2 3",
    );
}

#[test]
fn an_expected_answer_is_no_heap() {
    for name in ["expected", "Answer", "wins", "grundy", "nim-value", "g(n)"] {
        reads("", &format!("n,{name}¶3,0"), "3");
        reads("", &format!("a b {name}¶3 4 0"), "3 4");
    }
    reads("", "id,result¶1,15", "15");
    reads("", "n,k¶3,2", "3 2");
    fails_on("solve k=3 -", "n,k\n3,2", 2, "may be the game's k");
    assert_eq!(fed("solve k=3 - --column n", "n,k\n3,2"), "3: loss\n");
}

#[test]
fn a_header_names_the_numbers_of_a_written_game() {
    let solve = "solve n,m->n-t,min(2*t,n-t)·if·t<=m -";
    let expected = fed(solve, "31 9");
    assert!(expected.starts_with("31 9: win"));
    for file in [
        "m,n\n9,31",
        "id;M;heap;N\n1;9;5;31",
        "m n\n9 31",
        "x,y\n31,9",
    ] {
        assert_eq!(fed(solve, file), expected, "{file}");
    }
    assert_eq!(
        fed(&format!("{solve} --column 2 --column 1"), "9,31"),
        expected
    );
    assert!(
        run(solve, "n,m,x,y\n1,2,3,4")
            .err
            .contains("only columns 'n', 'm' are read")
    );
    fails_on(solve, "n,m\n31,", 2, "one number in each column");
    fails_on(solve, "31 9\n5", 2, "line 2: a position of this game");
    assert!(fed("solve wythoff -", "b,a\n3,5").starts_with("3 5:"));
}

#[test]
fn no_step_of_a_staircase_is_left_out() {
    for file in ["1,,3", "\t2\t3", "id,a,b,c\nx,,2,3", "|a|b|c|\n|1| |3|"] {
        fails_on("solve staircase -", file, 2, "write 0 for an empty heap");
    }
    for file in ["1,0,3,,", "|a|b|c|\n|1|0|3|", "a;b;c;d;note\n1;0;3;;two"] {
        assert_eq!(fed("solve staircase -", file), "1 0 3: loss\n");
    }
}

#[test]
fn a_column_of_last_takes() {
    let moves = |arguments, file| {
        let json = fed(arguments, file);
        let moves = |line: &str| line.parse::<serde_json::Value>().unwrap()["moves"].to_string();
        json.lines().map(moves).collect::<Vec<_>>()
    };
    let file = "heap,last_take\n31,9\n31,\n13,1\n";
    let alone = [
        "solve k=2 31 --last-take 9 --format json",
        "solve k=2 31 --format json",
        "solve k=2 13 --last-take 1 --format json",
    ];
    assert_eq!(
        moves("solve k=2 - --format json", file),
        alone.map(|one| moves(one, "")).concat()
    );
    assert_eq!(
        fed("solve k=2 - --column n", "Last take;n\n1;31\n"),
        "31: win, take 2\n"
    );
    assert_eq!(fed("solve k=2 -", "heap last_take\n29 1\n"), "29: loss\n");
    reads("", file, "31, 31, 13");
    fails_on(
        "solve k=2 -",
        "heap,last_take\n31,0\n",
        2,
        "empty for an opening",
    );
    fails_on("solve k=2 -", "a,b,last_take\n3,4,1\n", 2, "single heap");
}
