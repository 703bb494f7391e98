//! `mudlark check`: loads areas and reports what is wrong with them.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use super::place::Config;
use super::{Failure, Format, fix, print};
use crate::area::jobs::Library;
use crate::area::mend::{self, Mended, Rounds, Scope};
use crate::area::{self, Finding, Loaded, Origin, RULES, Severity, report};
use crate::rules::{Named, nearest};
use crate::text::{Output, Table, words};

/// With fewer findings than this, a summary would only repeat them.
const SUMMARY_FROM: usize = 10;
/// The columns that the summary's tables may fill.
const SUMMARY_WIDTH: usize = 120;
/// How many areas the summary of an imported world lists.
const AREAS_OF_AN_IMPORT: usize = 5;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    areas: Areas,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Only this rule's findings; may be repeated
    #[arg(long, value_name = "RULE", value_parser = parse_rule)]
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
    /// Only print a draft of import.toml, with each number of an imported world whose meaning is unknown
    #[arg(long, conflicts_with_all = ["format", "summary"])]
    draft: bool,
    /// Mend what has a plain answer in native areas, and list what is left
    #[arg(long, conflicts_with = "draft")]
    fix: bool,
    /// Show what --fix would change, and write nothing
    #[arg(long, conflicts_with = "draft")]
    diff: bool,
}

fn parse_rule(typed: &str) -> Result<String, String> {
    match nearest(typed, RULES.iter().copied()) {
        Some(rule) if rule.eq_ignore_ascii_case(typed) => Ok(rule.into()),
        Some(near) => Err(format!("did you mean '{near}'?")),
        None => Err(format!("the rules are {}", RULES.join(", "))),
    }
}

/// The areas that a subcommand is to work on.
#[derive(clap::Args)]
pub struct Areas {
    /// Area files or folders, in any supported format [default: those of the game in this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Go on without the records of an imported world that cannot be read
    #[arg(long)]
    skip_unreadable: bool,
    #[command(flatten)]
    config: Config,
}

impl Areas {
    pub fn load(&self) -> Result<Loaded, Failure> {
        Ok(self.library()?.load(Default::default()))
    }

    pub fn library(&self) -> Result<Library, Failure> {
        let mut library = self.config.library(&self.paths)?;
        if matches!(library.origins[..], [Origin::BuiltIn]) {
            return Err(Failure::Call("name an area file or folder as PATH, or run this in a game's folder".into()));
        }
        library.skips_unreadable |= self.skip_unreadable;
        Ok(library)
    }
}

/// The warnings about what is not read, or may be misread. Nothing in the game would show that, so they are not left to
/// `check`.
pub fn omissions(loaded: &Loaded) -> impl Iterator<Item = &Finding> {
    loaded.findings.iter().filter(|finding| [area::UNKNOWN_FILE, "left-out", "misread"].contains(&finding.rule))
}

/// Prints those warnings beside the output, which a script may be reading.
pub fn mention_omissions(loaded: &Loaded) {
    for finding in omissions(loaded) {
        eprintln!("{finding}");
    }
}

/// Passes on areas that have no errors. Otherwise it lists the errors, and `or_else` says what they prevent.
pub fn must_be_sound(loaded: Loaded, or_else: &str) -> Result<Loaded, String> {
    let errors = loaded.findings.iter().filter(|finding| finding.severity == Severity::Error);
    let listing: String = errors.map(|error| format!("\n{}", error.with_excerpt())).collect();
    if listing.is_empty() { Ok(loaded) } else { Err(format!("the areas have errors, so {or_else}:{listing}")) }
}

impl Arguments {
    /// Whether a finding passes `--severity`, `--rule` and `--area`.
    fn shows(&self, finding: &Finding) -> bool {
        let rule_matches = self.rule.is_empty() || self.rule.iter().any(|rule| rule == finding.rule);
        let area_matches = self.area.is_empty() || self.area.iter().any(|area| finding.is_in(area));
        finding.severity >= self.severity && rule_matches && area_matches
    }

    /// What the same filters let `--fix` mend.
    fn scope(&self, loaded: &Loaded) -> Scope {
        let shown = || loaded.findings.iter().filter(|finding| self.shows(finding));
        let mut scope = Scope { rules: self.rule.clone(), files: None };
        if self.severity == Severity::Error && scope.rules.is_empty() {
            scope.rules = vec!["unknown-key".into(), "bad-value".into()];
        }
        if !self.area.is_empty() {
            scope.files = Some(shown().map(|finding| finding.file.as_str().into()).collect());
        }
        scope
    }

    fn exit_code(&self, loaded: &Loaded) -> ExitCode {
        // No filter hides an error from the exit code: the world would not start.
        let has_errors = loaded.count(Severity::Error) > 0;
        let has_warnings = loaded.findings.iter().any(|own| own.severity == Severity::Warning && self.shows(own));
        if has_errors || (self.strict && has_warnings) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

fn must_be_known(areas: &[String], loaded: &Loaded) -> Result<(), Failure> {
    for area in areas {
        // An area that failed to load has no zone, and is known only by its findings.
        if loaded.atlas.zones_called(area).is_empty() && !loaded.findings.iter().any(|finding| finding.is_in(area)) {
            let why = format!("no area or file is called '{area}'; --summary lists those with findings");
            return Err(Failure::Call(why));
        }
    }
    Ok(())
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let library = arguments.areas.library()?;
    // In JSON, `--diff` adds nothing, since the report lists the fixes that could be made.
    let is_mending = if arguments.diff { arguments.format == Format::Text } else { arguments.fix };
    if is_mending {
        return fix_or_diff(arguments, &library);
    }
    let loaded = library.load(Default::default());
    must_be_known(&arguments.area, &loaded)?;
    if arguments.draft {
        return print_draft(&loaded);
    }
    report(arguments, &loaded, &arguments.scope(&loaded), None);
    Ok(arguments.exit_code(&loaded))
}

fn fix_or_diff(arguments: &Arguments, library: &Library) -> Result<ExitCode, Failure> {
    let mut rounds = Rounds::new(library);
    let loaded = rounds.load();
    must_be_known(&arguments.area, &loaded)?;
    let scope = arguments.scope(&loaded);
    let exit_code_as_written = arguments.exit_code(&loaded);
    let mended = rounds.mend(loaded, &scope);
    if arguments.diff {
        fix::print_diff(&mended);
        return Ok(exit_code_as_written);
    }
    fix::write(&mended)?;
    report(arguments, &mended.loaded, &scope, Some(&mended));
    Ok(arguments.exit_code(&mended.loaded))
}

/// Prints the findings, with the fixes that have been made or that could be.
fn report(arguments: &Arguments, loaded: &Loaded, scope: &Scope, mended: Option<&Mended>) {
    let findings: Vec<&Finding> = loaded.findings.iter().filter(|finding| arguments.shows(finding)).collect();
    let proposed = if mended.is_some() { Vec::new() } else { mend::propose(loaded, scope, |own| arguments.shows(own)) };
    if arguments.format == Format::Json {
        let fixes = match mended {
            Some(mended) => serde_json::to_string(&mended.fixes),
            None => serde_json::to_string(&mend::describe(&proposed, loaded)),
        };
        let fixes = fixes.unwrap_or_default();
        let counts = serde_json::json!(loaded.atlas.counts());
        let findings = serde_json::to_string(&findings).unwrap_or_default();
        let imports = serde_json::to_string(&loaded.imports).unwrap_or_default();
        return print(&format!(r#"{{"counts":{counts},"findings":{findings},"imports":{imports},"fixes":{fixes}}}"#));
    }
    if let Some(mended) = mended {
        fix::print_fixes(mended, &findings, arguments.summary);
    }
    let mendable = proposed.iter().map(|fix| fix.findings.len()).sum();
    let mut out = std::io::BufWriter::new(std::io::stdout());
    // A reader such as `head` may close the pipe early, which is no failure of the check.
    let _ = write_report(&mut out, loaded, &findings, mendable, arguments.summary);
}

fn print_draft(loaded: &Loaded) -> Result<ExitCode, Failure> {
    let [import] = &loaded.imports[..] else {
        return Err(Failure::Call("--draft is for one world of another server's; name its folder as PATH".into()));
    };
    print(import.draft().trim_end());
    Ok(ExitCode::SUCCESS)
}

fn write_table(out: &mut impl Write, table: Table) -> std::io::Result<()> {
    for line in Output::from(table).lines(SUMMARY_WIDTH) {
        write!(out, "\n{}", line.as_str())?;
    }
    writeln!(out)
}

fn write_report(
    out: &mut impl Write,
    loaded: &Loaded,
    findings: &[&Finding],
    mendable: usize,
    only_summary: bool,
) -> std::io::Result<()> {
    if !only_summary {
        for finding in findings {
            writeln!(out, "{}", finding.with_excerpt())?;
        }
    }
    if only_summary || findings.len() >= SUMMARY_FROM {
        // An imported world has findings in nearly every area, and its own report is still to come.
        let most_areas = if loaded.imports.is_empty() { usize::MAX } else { AREAS_OF_AN_IMPORT };
        for table in report::short_summaries(findings, most_areas) {
            write_table(out, table)?;
        }
        writeln!(out, "\nNarrow it down with --area, --rule or --severity.")?;
    }
    for table in report::imports(loaded) {
        write_table(out, table)?;
        writeln!(out)?;
    }
    if mendable > 0 {
        writeln!(out, "--fix would mend {}, and --diff shows how.", words::count(mendable, "finding"))?;
    }
    if findings.len() < loaded.findings.len() {
        writeln!(out, "Shown: {}", report::totals(findings.iter().copied()))?;
    }
    writeln!(out, "{}", summary(loaded))
}

/// One line that says how much was loaded and how many findings there are.
pub fn summary(loaded: &Loaded) -> String {
    format!("{}: {}", report::sizes(loaded.atlas.counts()), report::totals(&loaded.findings))
}
