//! Input as people type and save it gives what clean input gives, or a message with the cause.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

use crate::{answer, command, fails_on, fed, refused, run};

#[track_caller]
fn same(template: &str, clean: &str, others: &[&str]) {
    let expected = answer(&template.replace('@', clean));
    for other in others {
        assert_eq!(answer(&template.replace('@', other)), expected, "{other}");
    }
}

#[test]
fn numbers() {
    let million = [
        "1_000_000",
        "1e6",
        "1E6",
        "10^6",
        "10**6",
        "1.0e+6",
        "0.1e7",
        "1000000.00",
        "+1000000",
        "2*5*10^5",
        "1,000,000",
        "１，０００，０００",
        "10……6",
        "1’000’000",
        "10·^·6",
        "1\u{202f}000\u{202f}000",
    ];
    same("solve 1,3,7,8 @ --format json", "1000000", &million);
    same(
        "solve 1,3,7,8 @ --format json",
        "1000000000000000003",
        &["10^18+3", "1e18·+·3", "10^18+5-2"],
    );
    same(
        "solve 1,3,7,8 @ --format json",
        "18446744073709551615",
        &["2^64-1"],
    );
    same(
        "losing squares --count --to @",
        "12345",
        &["12,345", "12·345", "1.2345e4"],
    );
    same(
        "solve squares 1e6 --max-memory @",
        "2000000",
        &["2MB", "2m", "1.5·MiB", "2e6"],
    );
}

#[test]
fn bad_numbers() {
    for (heap, cause) in [
        ("-5", "negative"),
        ("3-5-1", "negative"),
        ("20-25", "table GAME --from 20 --to 25"),
        ("20..25", "table GAME --from 20 --to 25"),
        ("2026-12-25", "a date"),
        ("2.5", "not a whole number"),
        ("1e-1", "not a whole number"),
        ("1.000", "thousands"),
        ("1,234", "one number or several"),
        ("100\u{a0}200", "one number or several"),
        ("1·000", "parts of one number"),
        ("1,00,000", "parts of one number"),
        ("1,23E+05", "parts of one number"),
        ("1e18·+3", "parts of one number"),
        ("1,234e3", "one number or several"),
        ("12,345+1", "one number or several"),
        ("10²", "not a number"),
        ("0x10", "not a number"),
        ("2^", "not a number"),
        ("2^2^2", "not a number"),
        ("", "no heap"),
    ] {
        refused(&format!("solve squares {heap}"), 2, cause);
    }
    refused("solve squares 1 000", 2, "parts of one number");
    refused("solve squares 1 --max-memory lots", 2, "500MB");
}

#[test]
fn games() {
    let sets = [
        "8,7,3,1,1",
        "{1,·3,·7,·8}",
        "[1;3;7;8]",
        "(1·3·7·8)",
        "1,3,7-8",
        "1,3,7..8",
        "1,3,7·-·8",
        "｛１，３，７，８｝",
        "【1、3、7、8】",
        "1,3,7,2^3",
    ];
    same("solve @ 100", "1,3,7,8", &sets);
    same(
        "solve @ 100",
        "squares",
        &["SQUARES", "ｓｑｕａｒｅｓ", "subtract-a-square"],
    );
    same(
        "solve @ 100",
        "fibonacci-nim",
        &["Fibonacci·Nim", "fibonacci_nim", "k=2", "K·=·4/2", "k＝２"],
    );
    same("solve @ 100", "k=5/2", &["k=2.5", "k=2.500", "k=2。5"]);
}

#[test]
fn bad_games() {
    for (game, cause) in [
        ("{}", "at least one move"),
        ("{0,1}", "at least one stone"),
        ("1,-3", "positive"),
        ("1,3-", "no end"),
        ("1-10-3", "two ends"),
        ("1,2,...,5", "1-5"),
        ("k=1,500", "thousands or decimals"),
        ("2^4-1", "backwards"),
        ("1,3,1,000", "parts of one number"),
        ("{1,", "in quotes"),
        ("1,", "in quotes"),
        ("sqaures", "did you mean squares"),
        (
            "fibonacci",
            "fibonacci-nim takes up to twice the last take; fibonacci-numbers",
        ),
        ("go", "one of squares"),
        ("divisors", "where n % t == 0"),
        ("1,2,4,...", "powers-of-2"),
        ("Misère-nim", "--misere"),
        ("where·t|n", "n % t == 0"),
        ("where·t<n·and·not·3|t", "always true"),
        ("where·t·divides·n", "n % t == 0"),
        ("k=0.5", "at least 1"),
        ("k=1/0", "at least 1"),
        ("k=2,5", "not a number"),
    ] {
        refused(&format!("solve {game} 5"), 2, cause);
    }
}

#[test]
fn a_set_that_the_shell_has_split_is_pointed_out() {
    assert!(run("solve 1 3 7 8 300", "").err.contains("the set is {1}"));
    assert!(run("solve 100 1,3,4", "").err.contains("game comes first"));
    assert_eq!(run("solve 1-3 5 6", "").err, "");
    assert_eq!(run("play 1-7 3 5 7", "").err, "");
    refused("table 1 3 7 8 --to 9", 2, "in quotes");
    refused("period 1 3 7 8", 2, "in quotes");
}

#[test]
fn a_slip_in_the_command_line_gets_the_form_that_was_meant() {
    refused("table squares 20", 2, "--to 20");
    refused("losing squares 100", 2, "--to 100");
    refused("table 1,3,4 20-25", 2, "--from 20 --to 25");
    refused("1,2,3 21", 2, "laststone solve 1,2,3");
    refused("kayles", 2, "laststone solve kayles HEAP");
    refused("slove 1,2,3 21", 2, "'solve'");
    refused("solve nim 3 4 misere", 2, "--misere");
    same("solve nim 1 1 @", "--misere", &["--misère"]);
    for games in ["nim 3 + kayles 4", "1-3 9 plus 1-5 10", "1-3 9 1-5 10"] {
        refused(&format!("solve {games}"), 2, "--plus");
    }
    refused("table 1,3,4 --to 5 --explain", 2, "solve and period");
    refused("solve 1,2 5 --column a", 2, "goes with -");
    same(
        "table 1,3,4 --to 20 --of @",
        "nimbers",
        &["grundy", "SG", "nim-values"],
    );
}

#[test]
fn a_set_in_a_file() {
    let expected = answer("solve 1,3,7,8 100");
    let files: [&[u8]; 11] = [
        b"1,3,7,8",
        b"#moves\n1,3 # odd\n7 #prime, too\n8",
        b"Pile -> moves\n1\n3\n7\n8",
        b"1\r\n3\r\n7-8\r\n\r\n",
        b"# Mine\n{1, 3,\n 7, 8}\n",
        b"1,\n3,\n7,\n8,\n",
        b"Z\xfcge\n1\n3\n7\n\"8\"\n",
        b"\xff\xfe1\0 \x003\0 \x007\0 \x008\0",
        b"My game\n\nmoves\n1 3\n7 8\n",
        b"Title;;\nid;Take;why\n9;1;\"a;\nb\"\n10;3;\n;;\n11;7-8;\n",
        b"\xef\xbb\xbfmove,\n1,\n3,\n7,\n8,\n",
    ];
    for file in files {
        assert_eq!(
            fed("solve @- 100", file),
            expected,
            "{}",
            file.escape_ascii()
        );
    }
    for (file, cause) in [
        ("", "at least one move"),
        ("1\nx\n3", "-, line 2: "),
        ("l\n3\n0", "line 3: "),
        ("l5\n3", "line 1: "),
        ("moves\nfive\n3", "line 2: "),
        ("a,b\n1,2", "is named 'moves'"),
        ("id,move\n1,2\n2,3\nTotal,5", "line 4: this row is a total"),
        ("id,move\n1,2,3", "line 2: the row has more cells"),
        ("1\n1,234", "line 2: '1,234' may be one number or several"),
        (
            "moves\n3\n1 200",
            "line 3: '1 200' may be one number or several",
        ),
        ("0.77", "not a whole number"),
    ] {
        fails_on("solve @- 100", file, 2, cause);
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("moves.txt");
    std::fs::write(&path, files[0]).unwrap();
    let file = format!("@{}", path.display()).replace(' ', "·");
    for command in [
        "period @",
        "table @ --to 9",
        "solve nim 3 --plus @ 9",
        "play @ 9",
        "plot @ --to 9 -o -",
    ] {
        same(command, "1,3,7,8", &[&file]);
    }
    refused(&format!("period {file}.gone"), 1, "moves.txt.gone");
}

#[test]
fn a_written_game_in_a_file() {
    let expected = answer("solve a,b->a-t,b;a,b-t;a-t,b-t·if·t<3·||·t>5 9 7 --format csv");
    let lines = "a,b -> a-t,b\na,b-t\na-t,b-t if t<3 || t>5";
    for file in [
        lines,
        &format!("\u{feff}{}\r\n\r\n", lines.replace('\n', " \r\n")),
        &format!("```\r{}\r```\r\u{1a}", lines.replace('\n', ";\r")),
        &format!("\"{}\"\n", lines.replace('\n', "\"\n\"")),
        "# Wythoff's game -> mine; changed\na, b ->\n\ta-t, b #1\n\n#OR\n\
         \ta, b-t\n\ta-t, b-t  # both\n\t\tif t<3 ||\n t>5",
        "A，B ⟶ A–T，B；A，B−T ＃ 取石子\nA-T,\nB-T IF T<3\n|| T>5",
    ] {
        assert_eq!(fed("solve @- 9 7 --format csv", file), expected, "{file}");
    }
    for (file, game) in [
        ("# pins\nKayles # 0.77\n", "kayles"),
        ("k = 2", "k=2"),
        ("S = {1, 3}", "1,3"),
        (
            "# n -> n-t\nWhere t <= n/2 # half\n&& t != 3",
            "where·t<=n/2&&t!=3",
        ),
    ] {
        let expected = answer(&format!("table {game} --to 20 --format csv"));
        assert_eq!(fed("table @- --to 20 --format csv", file), expected);
    }
    for (file, cause) in [
        ("# Mine\nn -> n-1\n\nn-x", "line 4: 'x' is not known"),
        (
            "n ->\n - n-1\n - n-2",
            "line 2: a line cannot begin with '-'",
        ),
        ("n -> n\n - 1", "line 2: a line cannot begin with '-'"),
        ("My game\nn -> n-1", "a title needs a #"),
        ("n -> n-1\nn -> n-2", "line 2: the names and '->' come once"),
        ("a,b => a-t,b\na,b-t", "as in 'n -> n-t"),
        ("kales", "did you mean kayles?"),
    ] {
        fails_on("solve @- 5", file, 2, cause);
    }
}

#[test]
fn written_games_in_a_list() {
    let rows = |file: &str| run("period - --format csv", file).out;
    let expected = rows("n -> n-t for t in {1,3}; n-4\nkayles");
    assert!(expected.contains("\"n -> n-t for t in {1,3}; n-4\""));
    for file in [
        "n → n-t for t in {1,3}; n-4; # mine,,\nkayles,,",
        "game\n\"n -> n-t for t in {1,3}; n-4\"\nkayles",
        "id;game\n1;\"n -> n-t for t in {1,3} # odd\n\n# and\nn-4\"\n2;kayles",
    ] {
        assert_eq!(rows(file), expected, "{file}");
    }
    let halved = fails_on(
        "period -",
        "game\n\"n -> n-1\nn-2\"",
        2,
        "line 2: a quote is not closed",
    );
    assert_eq!(halved, "");
    assert_eq!(
        rows("My games\nOf May, 2026\n\ngame\nkayles"),
        rows("kayles")
    );
    fails_on("period -", "kales\nnim", 2, "line 1: there is no game");
    fails_on("period -", "My games", 2, "a title needs a #");
}

#[test]
fn a_column_that_counts_the_rows_is_no_part_of_a_set() {
    let expected = answer("solve 3,7,12 2");
    assert!(expected.contains("loses"));
    for file in [
        "1 3\n2 7\n3 12",
        "# A000001\n0,3\n1,7\n2,12 # the last\n",
        "Allowed moves\n1\t3\n2\t7\n3\t12",
        "(1) 3\n(2) 7\n(3) 12",
    ] {
        fails_on("solve @- 2", file, 2, "--column 2");
        assert_eq!(fed("solve @- 2 --column 2", file), expected, "{file}");
    }
    assert_eq!(fed("solve @- 2", "id take\n9 3\n4 7\n6 12"), expected);
    assert_eq!(
        fed("solve @- 2 --column B", "a,b\n1,3\n1,7\n1,12"),
        expected
    );
    assert_eq!(
        fed("period @- --column 2", "1 3\n2 7"),
        answer("period 3,7")
    );
    assert_eq!(fed("period @-", "{\n1 3\n2 7\n}"), answer("period 1,2,3,7"));
    fails_on("period @- --column 1 --column 2", "1 3", 2, "only one");
    fails_on("period @- --column 1", "\"3 4\" 5", 2, "'3 4'");
    fails_on("solve nim - --column 2", "1 \"3 4 5\"", 2, "'3 4 5'");
    assert!(fed("period - --column 2", "1 \"1 3 4\"").contains("{1,3,4}"));
    fails_on("period @- --column b", "1 3", 2, "no column 'b'");
}

#[test]
fn a_list_of_games() {
    let rows = |file: &str| fed("period - --format csv", file);
    let expected = rows("1,3\nkayles");
    for file in [
        "#games\n1,3 # note\nkayles#pins",
        "game,note\n\"1,3\",\"odd\ntakes\"\nkayles,pins # of two\n,",
        "id;Set;;\n1;{1,3};;\n2;kayles;;",
        &expected,
    ] {
        assert_eq!(rows(file), expected, "{file}");
    }
    assert_eq!(
        fed(
            "period - --format csv --column rule",
            "id\trule\n1\t1,3\n2\tkayles"
        ),
        expected
    );
    assert_eq!(
        fed("period - --format csv --column 2", "a;1,3\nb;kayles"),
        expected
    );
    fails_on(
        "period -",
        "game,note\n1,3,odd",
        2,
        "line 2: the row has more cells",
    );
}

#[test]
fn saved_files() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let files: [Vec<u8>; 12] = [
        b"# \xb6\xd1\n7\n5 12\n100000\n".into(),
        "7\r\n5 12\r\n100000\r\n".into(),
        "7\r5 12\r100000".into(),
        "\u{feff}7\n5 12\n100000\n\u{1a}".into(),
        "\n\n 7\t\n\u{a0}\n5\u{a0}12 \n\n100000\u{a0}".into(),
        "# heaps\n7\n5,12\n100,000\n".into(),
        "\"heap 1\",\"heap 2\"\n\"7\",\"\"\n\"5\",\"12\"\n,\n\"100,000\",\n".into(),
        "sep=;\nn;m\n7;\n5;12\n1.00000E+05;\n".into(),
        "堆\n７\n（５、１２）\n\u{3000}１０００００\n".into(),
        utf16("\u{feff}7\r\n5 12\r\n100000\r\n", u16::to_le_bytes),
        utf16("\u{feff}7\r\n5 12\r\n100000\r\n", u16::to_be_bytes),
        b"Gr\xf6\xdfe\n7\n5 12\n100000\n".into(),
    ];
    let expected = fed("solve squares -", "7\n5 12\n100000\n");
    for file in files {
        assert_eq!(
            fed("solve squares -", &file),
            expected,
            "{}",
            file.escape_ascii()
        );
    }
}

#[test]
fn a_bad_line_is_named_and_the_answers_before_it_are_kept() {
    let kept = "1: win, take 1\n2: loss\n";
    assert_eq!(
        fails_on(
            "solve squares -",
            "1\r\n\r\n2\r\nx\r\n3\r\n",
            2,
            "line 4: 'x'"
        ),
        kept
    );
    assert_eq!(
        fails_on(
            "solve squares -",
            "1\n2\n1e13\n3\n",
            3,
            "line 3: this needs"
        ),
        kept
    );
    assert_eq!(
        fails_on(
            "solve squares -",
            b"1\n2\n\x1b\0\xff",
            2,
            r"line 3: '\u{1b}\u{0}"
        ),
        kept
    );
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let scripts: [(&[&str], [&[u8]; 2]); 5] = [
        (&[], [b"2\n", b"8\r\n"]),
        (&[], [b"Title\nid,heap\n1,2\r", b"\n\"two\nlines\",8\n"]),
        (&[], [b"Gr\xf6\xdfe\n2\n", b"8\n"]),
        (&[], [b"\xff\xfe2\0\n\0", b"8\0\n\0"]),
        (&["--encoding=gbk"], [b"2\n", b"\xa3\xb8\n"]),
    ];
    for (options, lines) in scripts {
        let mut command = command();
        command.args(["solve", "squares", "-"]).args(options);
        let piped = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = piped.spawn().unwrap();
        // Read on another thread, so that a missing answer fails the test and does not hang it.
        let (sender, answers) = std::sync::mpsc::channel();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        std::thread::spawn(move || output.try_for_each(|line| sender.send(line.unwrap())));
        for (line, expected) in lines.into_iter().zip(["2: loss", "8: win, take 1"]) {
            child.stdin.as_ref().unwrap().write_all(line).unwrap();
            assert_eq!(
                answers.recv_timeout(Duration::from_secs(30)).unwrap(),
                expected
            );
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn bytes_that_may_be_a_number_in_another_encoding_name_the_option() {
    let product = b"2\xd73\xd75\n";
    let late = [&b"2\n".repeat(200_000)[..], b"\xa3\xb5\n"].concat();
    for file in [
        &product[..],
        &late,
        b"\x82\x54\x82\x55\n7\n",
        b"7\xa0\n",
        b"7\0\n\08\0",
        b"a,\xca\xaf\xd7\xd3\n1,2\n",
        b"a,b\n1,\x82\x54\x82\x55\n",
    ] {
        fails_on("solve 1 -", file, 2, "--encoding");
    }
    fails_on("solve @- 5", b"1\n\xa3\xb5", 2, "--encoding");
    fails_on("period -", b"1,\xa3\xb5", 2, "--encoding");
    assert_eq!(fed("solve 1 -", b"\xc9l\xe9ments\n2\n"), "2: loss\n");
    assert_eq!(fed("solve 1 - --encoding utf-16le", b"2\0"), "2: loss\n");
    assert_eq!(fed("solve 1 - --encoding cp1252", product), "30: loss\n");
    assert_eq!(fed("judge stones-1378 --encoding latin1", product), "0\n");
    assert_eq!(
        fed("solve 1 - --encoding Shift_JIS", b"\x82\x54\n"),
        "5: win, take 1\n"
    );
    assert_eq!(
        fed("solve 1 - --encoding utf-16", b"\xfe\xff\x002"),
        "2: loss\n"
    );
    refused("solve 1 - --encoding ansi", 2, "windows-1252");
}

#[test]
fn a_long_batch_agrees_with_the_table() {
    let heaps: String = (0..100_000).map(|heap| format!("{heap}\n")).collect();
    for game in ["squares", "13,24,42,53,66", "k=1000"] {
        let losses = fed(&format!("solve {game} -"), &heaps);
        let losses = losses
            .lines()
            .filter_map(|line| line.strip_suffix(": loss"));
        assert!(
            losses.eq(answer(&format!("losing {game} --to 99999")).lines()),
            "{game}"
        );
    }
}

#[test]
fn a_claim_in_a_file() {
    let expected = answer("prove 1,2 n·%·3·==·0");
    for file in [
        "n % 3 == 0",
        "\u{feff}# Mine\r\n\"n % 3 # thirds\r\n\t== 0\"\r\n\r\n",
    ] {
        assert_eq!(fed("prove 1,2 @-", file), expected);
    }
    refused("prove 1,2 @no-such-file", 1, "no-such-file");
}

#[test]
fn shards_are_dealt_the_games_of_a_list() {
    let list = "My games\ngame\n1,2\n# odd\n1,3\n\n1,4\n1,5\n";
    let rows = |shard: &str| fed(&format!("period - --format csv --shard {shard}"), list);
    assert_eq!(rows("1/3"), fed("period - --format csv", "1,2\n1,5"));
    assert_eq!(rows("2/3"), fed("period - --format csv", "1,3"));
    assert_eq!(rows("5/5").lines().count(), 1);
    refused("period 1,2 --shard 1/2", 2, "goes with -");
}
