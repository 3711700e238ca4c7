//! Traces as programs and spreadsheets save them.

use sidle_judge::{Row, Trace};

const CLEAN: &str = "step,dx,dy,x,y\n0,0,0,1.5,2\n1,-0.25,1e-3,1.25,2.001\n";

fn clean() -> Trace {
    let rows =
        vec![Row::new(0, 0, [0.0; 2], [1.5, 2.0]), Row::new(1, 0, [-0.25, 0.001], [1.25, 2.001])];
    Trace::from_rows(rows).unwrap()
}

#[test]
fn written_trace_reads_back_exactly() {
    let rows = vec![
        Row::new(0, 3, [0.0; 2], [0.1 + 0.2, -1e-300]).with_status("a \"b\", c"),
        Row::new(1, 3, [f64::from(0.1_f32), f64::MAX], [f64::INFINITY, 5e-324]),
    ];
    let trace = Trace::from_rows(rows).unwrap();
    let mut csv = Vec::new();
    trace.write_csv(&mut csv).unwrap();
    assert!(csv.starts_with(b"step,body,dx,dy,x,y,status\n"));
    assert_eq!(Trace::from_csv(&csv).unwrap(), trace);
}

#[test]
fn saved_file_reads_like_a_clean_one() {
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let texts = [
        CLEAN.to_owned(),
        CLEAN.trim_end().to_owned(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.replace(',', "   "),
        CLEAN.replace('-', "\u{2212}"),
        CLEAN.to_uppercase(),
        format!("# {CLEAN}"),
        format!("sep=;\n{european}"),
        format!("Run 3, by \"Zoë\n,,,,\n\n{CLEAN},,,,\n\n"),
        european,
        "\"y\",x,note,dy,dx,step\n\"2,001\",\"1,25\",hi,\"0,001\",\"-0,25\",\"1,00\"\n2,\"1,5\",,,,0".into(),
    ];
    for text in texts {
        assert_eq!(Trace::from_csv(text.as_bytes()).unwrap(), clean(), "{text:?}");
    }
    for mark in ["", "\u{feff}"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> = format!("{mark}{CLEAN}").encode_utf16().flat_map(order).collect();
            assert_eq!(Trace::from_csv(&bytes).unwrap(), clean());
        }
    }
}

#[test]
fn thousands_separators_are_not_decimal_marks() {
    for rows in [
        "999;0;0;1,234.5;0\n1,000;0;0;0;0",
        "999;0;0;1.234,5;0\n1.000;0;0;0;0",
        "999;0;0;1 234,5;0\n1 000;0;0;0;0",
    ] {
        let trace = Trace::from_csv(format!("step;dx;dy;x;y\n{rows}").as_bytes()).unwrap();
        assert_eq!((trace.rows()[0].position[0], trace.rows()[1].step), (1234.5, 1000), "{rows}");
    }
}

#[test]
fn positions_that_are_not_finite_are_left_for_the_judge() {
    for word in ["NaN", "-nan", "inf", "-Infinity", "-nan(ind)", "#NUM!", "1.#INF"] {
        let trace = Trace::from_csv(format!("{CLEAN}2,0,0,{word},0").as_bytes()).unwrap();
        assert!(!trace.rows()[2].position[0].is_finite(), "{word}");
    }
}

#[test]
fn bad_file_gets_an_error_that_names_the_cause() {
    for (text, cause) in [
        (String::new(), "empty"),
        ("0,0,0,1,1\n".into(), "no header"),
        ("step,dx,dy,x\n0,0,0,1\n".into(), "line 1 has no `y`"),
        ("step,dx,dy,x,y,X\n".into(), "two columns are called `x`"),
        ("step,dx,dy,x,y\n".into(), "no rows"),
        ("PK\u{3}\u{4}".into(), "save the sheet as CSV"),
        (format!("title\n{CLEAN}\n2,0,0,\u{1b}[2J,1"), "line 6, column `x`: \"\\u{1b}[2J\" is not"),
        (format!("{CLEAN}2,0,0,1"), "line 4: column `y` is empty"),
        (format!("{CLEAN}2,0,0,1,5,2,5"), "line 4: 7 cells"),
        (format!("{CLEAN}2,0,0,\"1,234\",2"), "different decimal mark"),
        (format!("{CLEAN}2.5,0,0,1,2"), "whole number"),
        (format!("{CLEAN}1,0,0,1,2"), "two rows for step 1"),
        (format!("{CLEAN}3,0,0,1,2"), "no row for step 2"),
        ("step,dx,dy,x,y,status\n0,0,0,1,1,\"a\n1,0,0,1,1,b\n".into(), "line 2: a quote"),
    ] {
        let error = Trace::from_csv(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{text:?} gave: {error}");
    }
    assert!(
        Trace::load("no such trace.csv").unwrap_err().to_string().contains("no such trace.csv")
    );
}
