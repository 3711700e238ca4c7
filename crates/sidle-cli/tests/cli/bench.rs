use crate::sidle;

#[test]
fn json_has_a_result_for_each_workload_and_resolver() {
    let line = "bench -w walk,crowd -r tile-edge,sweep:nudge=0.1 --bodies 30 --json --threads";
    let [one, two] = [1, 2].map(|threads| sidle(&format!("{line} {threads}"), "").json());
    assert_eq!(one["version"], 1);
    let results = one["results"].as_array().unwrap();
    let names =
        results.iter().map(|result| format!("{} {}", result["workload"], result["resolver"]));
    assert_eq!(
        Vec::from_iter(names).join(", ").replace('"', ""),
        "walk tile-edge, walk sweep:nudge=0.1, crowd tile-edge, crowd sweep:nudge=0.1"
    );
    for (serial, parallel) in results.iter().zip(two["results"].as_array().unwrap()) {
        assert_eq!([&serial["bodies"], &serial["threads"], &parallel["threads"]], [30, 1, 2]);
        assert!(serial["ns_per_body_step"].as_f64().unwrap() > 0.0);
        assert_eq!(serial["hash"].as_str().unwrap(), parallel["hash"]);
    }
}

#[test]
fn on_a_level_it_runs_the_workloads_that_can_and_fits_100_columns() {
    let text = sidle("bench maze -r sweep --bodies 20 --threads 2", "").success();
    let headings = text.lines().filter(|line| line.ends_with(" hash"));
    let names = Vec::from_iter(headings.map(|line| line.split(' ').next().unwrap()));
    assert_eq!(names, ["walk", "walk-batch", "dash", "crowd"]);
    assert_eq!(text.lines().find(|line| line.len() > 100), None);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (line, cause) in [
        ("-w wlak", "choose from walk,"),
        ("--bodies 0", "from 1 to 4000000"),
        ("--bodies 4000001", "from 1 to 4000000"),
        ("--threads 0", "--threads"),
        ("--open", "none was given"),
        ("maze --contrasts", "cannot be used with"),
    ] {
        sidle(&format!("bench {line}"), "").refuses(cause);
    }
}
