//! What the figures were measured on.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::process::Command;

/// A sentence for the page.
pub fn describe_machine() -> String {
    let processor = processor().unwrap_or_else(|| "an unknown processor".into());
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let compiler = output_of("rustc", &["--version"]).unwrap_or_else(|| "rustc".into());
    format!(
        "Measured on {processor} ({ARCH}{}, {threads} hardware threads) under {OS}, with {compiler}.",
        vectors(),
    )
}

/// Another, for a program that also runs in a debug build.
pub fn describe_build() -> &'static str {
    match cfg!(debug_assertions) {
        true => {
            "It was a debug build, which is only partly optimised, so take the times as ratios."
        }
        false => "It was a release build.",
    }
}

fn processor() -> Option<String> {
    let on_linux = || {
        let text = fs::read_to_string("/proc/cpuinfo").ok()?;
        let field = |name: &str| {
            let line = text.lines().find(|line| line.starts_with(name))?;
            Some(line.split_once(':')?.1.trim())
        };
        // A virtual machine often gives only the brand as the name.
        let family = field("cpu family").map(|family| format!(", family {family}"));
        Some(format!("{}{}", field("model name")?, family.unwrap_or_default()))
    };
    on_linux()
        .or_else(|| output_of("sysctl", &["-n", "machdep.cpu.brand_string"]))
        .or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok())
}

fn vectors() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        return " with AVX2";
    }
    ""
}

fn output_of(program: &str, args: &[&str]) -> Option<String> {
    let output = Command::new(program).args(args).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
