use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Failure, Format, print};
use crate::area::{self, Finding, Loaded, Origin, RULES, Severity, report};
use crate::rules::{Named, nearest};
use crate::text::Output;

/// With fewer findings than this, a summary would only repeat them.
const SUMMARY_FROM: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// Area files or folders, in any supported format
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Only this rule's findings; may be repeated
    #[arg(long, value_name = "RULE", value_parser = rule)]
    rule: Vec<String>,
    /// Only the findings of this area, by its file or by part of its name; may be repeated
    #[arg(long, value_name = "AREA")]
    area: Vec<String>,
    /// Only findings that are at least a note, a warning or an error
    #[arg(long, value_name = "LEVEL", default_value = "note", value_parser = Severity::parse)]
    severity: Severity,
    /// Only the counts by area and by rule
    #[arg(long)]
    summary: bool,
}

fn rule(typed: &str) -> Result<String, String> {
    match nearest(typed, RULES.iter().copied()) {
        Some(rule) if rule.eq_ignore_ascii_case(typed) => Ok(rule.into()),
        Some(near) => Err(format!("did you mean '{near}'?")),
        None => Err(format!("the rules are {}", RULES.join(", "))),
    }
}

pub fn origins(paths: &[PathBuf]) -> Result<Vec<Origin>, Failure> {
    match paths.iter().find(|path| !path.exists()) {
        Some(missing) => Err(Failure::Call(format!("there is no file or folder {}", missing.display()))),
        None => Ok(paths.iter().cloned().map(Origin::Path).collect()),
    }
}

pub fn load(paths: &[PathBuf]) -> Result<Loaded, Failure> {
    Ok(area::load(&origins(paths)?, Some(Path::new(""))))
}

pub fn must_be_sound(loaded: Loaded, or_else: &str) -> Result<Loaded, String> {
    let errors = loaded.findings.iter().filter(|finding| finding.severity == Severity::Error);
    match errors.map(|error| format!("\n{}", error.with_excerpt())).collect::<String>() {
        errors if errors.is_empty() => Ok(loaded),
        errors => Err(format!("the areas have errors, so {or_else}:{errors}")),
    }
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let loaded = load(&arguments.paths)?;
    let is_known = |area: &&String| {
        !loaded.atlas.zones_called(area).is_empty() || loaded.findings.iter().any(|finding| finding.is_in(area))
    };
    if let Some(unknown) = arguments.area.iter().find(|area| !is_known(area)) {
        return Err(Failure::Call(format!(
            "no area or file is called '{unknown}'; --summary lists those with findings"
        )));
    }
    let is_wanted = |finding: &&Finding| {
        finding.severity >= arguments.severity
            && (arguments.rule.is_empty() || arguments.rule.iter().any(|rule| rule == finding.rule))
            && (arguments.area.is_empty() || arguments.area.iter().any(|area| finding.is_in(area)))
    };
    let findings: Vec<&Finding> = loaded.findings.iter().filter(is_wanted).collect();
    if arguments.format == Format::Json {
        print(&format!(
            r#"{{"counts":{},"findings":{}}}"#,
            serde_json::json!(loaded.atlas.counts()),
            serde_json::to_string(&findings).unwrap_or_default()
        ));
    } else {
        drop(write_report(&mut std::io::BufWriter::new(std::io::stdout()), &loaded, &findings, arguments.summary));
    }
    // No filter hides an error from the exit code: the world would not start.
    let fails = loaded.count(Severity::Error) > 0
        || (arguments.strict && findings.iter().any(|finding| finding.severity == Severity::Warning));
    Ok(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn write_report(
    out: &mut impl Write,
    loaded: &Loaded,
    findings: &[&Finding],
    only_summary: bool,
) -> std::io::Result<()> {
    findings.iter().filter(|_| !only_summary).try_for_each(|finding| writeln!(out, "{}", finding.with_excerpt()))?;
    if only_summary || findings.len() >= SUMMARY_FROM {
        for table in report::summaries(findings) {
            Output::from(table).lines(120).iter().try_for_each(|line| write!(out, "\n{}", line.as_str()))?;
            writeln!(out)?;
        }
        writeln!(out, "\nNarrow it down with --area, --rule or --severity.")?;
    }
    if findings.len() < loaded.findings.len() {
        writeln!(out, "Shown: {}", report::totals(findings.iter().copied()))?;
    }
    writeln!(out, "{}", summary(loaded))
}

pub fn summary(loaded: &Loaded) -> String {
    format!("{}: {}", report::sizes(loaded.atlas.counts()), report::totals(&loaded.findings))
}
