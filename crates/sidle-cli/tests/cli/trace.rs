use crate::{command, run, sidle};

/// The `x` of each row.
fn xs(csv: &str) -> Vec<f32> {
    csv.lines().skip(1).map(|row| row.split(',').nth(4).unwrap().parse().unwrap()).collect()
}

#[test]
fn it_prints_the_start_and_every_step() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hall.txt"), "#####\n#.P.#\n#####\n").unwrap();
    std::fs::write(folder.path().join("moves.csv"), "0.75,0,2\n-0.25,0\nnan,0\n").unwrap();
    let line = "trace hall.txt -r sweep --size 1,0.5 --moves moves.csv";
    assert_eq!(
        run(command(line.split(' ')).current_dir(&folder), "").success(),
        "step,body,dx,dy,x,y,status\n\
         0,0,0,0,2.5,1.5,start\n\
         1,0,0.75,0,3.25,1.5,clear\n\
         2,0,0.75,0,3.5,1.5,blocked\n\
         3,0,-0.25,0,3.25,1.5,clear\n\
         4,0,NaN,0,3.25,1.5,rejected\n"
    );
}

#[test]
fn negative_numbers_are_values_and_read_back_exactly() {
    let run = sidle("trace maze --open -r sweep --start -3.1,-2 --radius 0.4", "-0.1234567,0");
    assert_eq!(xs(&run.success()), [-3.1, -3.1 + -0.123_456_7]);
}

#[test]
fn several_starts_make_a_crowd_that_queues_at_a_wall() {
    let line = "trace soft-wall -r sweep --start 2,2.5 --start 4,2.5 --radius 0.5";
    let xs = xs(&sidle(line, "0.05,0,100\n0,0,50").success());
    let [.., behind, ahead] = xs[..] else { panic!() };
    assert_eq!(xs.len(), 2 * 151);
    assert!((ahead - 5.5).abs() < 0.05 && (behind - 4.5).abs() < 0.05, "{behind}, {ahead}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (line, cause) in [
        ("maze -r swep --radius 0.4", "choose from clamp-circle,"),
        ("maze -r sweep,tile-edge --radius 0.4", "one resolver"),
        ("maze -r sweep:nudge=-1 --radius 0.4", "nudge must be"),
        ("maze -r sweep", "--radius R"),
        ("maze -r sweep --radius -1", "radius"),
        ("maze -r sweep --radius 0", "above 0"),
        ("maze -r sweep --size 1,1 --radius 0.6", "at most half"),
        ("maze -r sweep --size 1", "two finite numbers"),
        ("maze -r sweep --radius 0.4 --start nan,1", "two finite numbers"),
        ("maze -r sweep --radius 0.4 --start 1e30,1", "--start must be within"),
        ("maze -r sweep --radius 0.4 --moves missing.csv", "missing.csv"),
        ("missing.txt -r sweep --radius 0.4", "no such file"),
        ("dash -r sweep --radius 0.4 --solid shapes", "is a scenario"),
    ] {
        sidle(&format!("trace {line}"), "1,0").refuses(cause);
    }
    sidle("trace maze -r sweep --radius 0.4", "1,0\n1,x").refuses("standard input: line 2");
}
