//! Help and usage errors in the user's language.
//!
//! The command line is first parsed with no text attached, so an ordinary run loads no catalogue.
//! Only when that does not give a command is the text added.

use std::io::Write;
use std::process::ExitCode;

use clap::builder::{Resettable, StyledStr};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory};
use turnwise_text::style::HEADING;
use turnwise_text::{Diagnostic, Lang, Message, catalogue, did_you_mean, message};

use crate::cli::Cli;
use crate::console::Console;
use crate::failure::Outcome;

catalogue!("../locales/help");

/// Answers a command line that asked for help or the version, or that is wrong.
pub fn answer(error: &clap::Error, console: Console) -> Outcome {
    let mut command = described(console.lang());
    let text = match error.kind() {
        ErrorKind::DisplayVersion => error.render(),
        ErrorKind::DisplayHelp => {
            command.try_get_matches().err().map(|help| help.render()).unwrap_or_default()
        }
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand | ErrorKind::MissingSubcommand => {
            command.render_help()
        }
        _ => return Err(usage_error(error, &command).into()),
    };
    write!(console.out(), "{}", text.ansi())?;
    Ok(ExitCode::SUCCESS)
}

/// The command line with all its text.
pub fn described(lang: Lang) -> Command {
    let mut command = Cli::command();
    // This adds `help`, `--help` and `--version`, so that they get their text too.
    command.build();
    describe(command, lang)
}

fn describe(command: Command, lang: Lang) -> Command {
    let name = command.get_name().to_owned();
    let text = |id: String| CATALOGUE.has(&id, lang).then(|| CATALOGUE.message(id).render(lang));
    let heading = |title: Message| format!("{HEADING}{}:{HEADING:#}", title.render(lang));
    let examples = text(format!("examples-{name}")).map(|examples| {
        format!("{}\n  {}", heading(message!("examples")), examples.replace('\n', "\n  "))
    });
    let describe_argument = |argument: Arg| {
        let id = argument.get_id().as_str().replace('_', "-");
        let help = text(format!("option-{name}-{id}")).or_else(|| text(format!("option-{id}")));
        let title =
            if argument.is_positional() { message!("arguments") } else { message!("options") };
        let argument = argument
            .help(help.unwrap_or_default())
            .long_help(None)
            .help_heading(title.render(lang));
        // Positional arguments are listed as they are given, and those of every command last.
        let argument = match argument.get_index() {
            Some(index) => argument.display_order(index),
            None if argument.is_global_set() => argument.display_order(100),
            None => argument,
        };
        let argument =
            argument.hide(id == "json" && matches!(&*name, "gen" | "ui" | "completions" | "man"));
        let takes_values = argument.get_action().takes_values();
        argument.hide_possible_values(takes_values).hide_default_value(takes_values)
    };
    let usage = heading(message!("usage"));
    command
        .about(text(format!("about-{name}")).unwrap_or_default())
        .after_help(examples.map_or(Resettable::Reset, |examples| StyledStr::from(examples).into()))
        .help_template(format!("{{about}}{{after-help}}\n\n{usage} {{usage}}\n\n{{all-args}}"))
        .subcommand_help_heading(message!("commands").render(lang))
        .mut_args(describe_argument)
        .mut_subcommands(|subcommand| describe(subcommand, lang))
}

fn usage_error(error: &clap::Error, command: &Command) -> Diagnostic {
    let context = |kind| error.get(kind).map(ToString::to_string);
    let argument = context(ContextKind::InvalidArg).unwrap_or_default();
    let value = context(ContextKind::InvalidValue).unwrap_or_default();
    let argument_is_lang = argument.starts_with("--lang ");
    let message = match error.kind() {
        ErrorKind::InvalidSubcommand => {
            message!(
                "unknown-command",
                name = context(ContextKind::InvalidSubcommand).unwrap_or_default()
            )
        }
        ErrorKind::UnknownArgument => message!("unknown-argument", argument = argument),
        ErrorKind::MissingRequiredArgument => message!("missing-argument", argument = argument),
        ErrorKind::InvalidValue if value.is_empty() => {
            message!("missing-value", argument = argument)
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            message!("bad-value", value = value, argument = argument)
        }
        ErrorKind::ArgumentConflict => match context(ContextKind::PriorArg) {
            Some(other) if other != argument => {
                message!("conflict", argument = argument, other = other)
            }
            _ => message!("repeated-argument", argument = argument),
        },
        _ => message!("bad-usage"),
    };
    let reason =
        std::error::Error::source(error).and_then(|source| source.downcast_ref::<Message>());
    let choices = context(ContextKind::ValidValue).filter(|it| !it.is_empty());
    let suggestions =
        [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    let suggestion = suggestions.into_iter().find_map(context);
    let subcommand = std::env::args_os().skip(1).find_map(|word| command.find_subcommand(word));
    let invocation = subcommand.and_then(Command::get_bin_name).unwrap_or("turnwise");
    // Which argument is missing is a guess: `check Main.java` lacks the problem, not the solution.
    let example = subcommand.filter(|_| error.kind() == ErrorKind::MissingRequiredArgument);
    let example = example.and_then(Command::get_after_help).and_then(|examples| {
        Some(message!("for-example", command = examples.to_string().lines().nth(1)?.trim()))
    });
    Diagnostic::from(message)
        .with_help(example)
        .with_help(argument_is_lang.then(|| message!("lang-or-as")))
        .with_help(reason.cloned())
        .with_help(choices.map(|it| message!("choices", values = it)))
        .with_help(suggestion.as_deref().map(did_you_mean))
        .with_help(message!("see-help", command = invocation))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_and_option_has_its_text() {
        let root = described(Lang::Ko);
        for command in root.get_subcommands().chain([&root]) {
            let name = command.get_name();
            assert_ne!(command.get_about().unwrap().to_string(), "", "{name}");
            assert!(
                name == "help" || CATALOGUE.has(&format!("examples-{name}"), Lang::Ko),
                "{name}"
            );
            for argument in command.get_arguments() {
                assert_ne!(argument.get_help().unwrap().to_string(), "", "{name} {argument}");
            }
        }
    }
}
