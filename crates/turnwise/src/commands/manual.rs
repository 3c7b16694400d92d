//! `turnwise completions` and `turnwise man`, both made from the help text.

use std::io::{self, Write};
use std::process::ExitCode;

use clap_complete::Shell;
use clap_mangen::Man;

use crate::console::Console;
use crate::failure::Outcome;
use crate::help::described;

pub fn completions(shell: Shell, console: Console) -> Outcome {
    // Into memory first, as `generate` panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut described(console.lang()), "turnwise", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

/// One page, with a section for each command.
pub fn man(console: Console) -> Outcome {
    let (root, mut page) = (described(console.lang()), Vec::new());
    let man = Man::new(root.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    for command in root.get_subcommands().filter(|command| command.get_name() != "help") {
        let (man, mut section) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        man.render_extra_section(&mut section)?;
        let section = String::from_utf8_lossy(&section)
            .replace(".SH EXTRA", ".PP\n.nf")
            .replace(".SH", ".SS");
        writeln!(page, ".SH \"TURNWISE {}\"\n{section}.fi", command.get_name().to_uppercase())?;
    }
    io::stdout().write_all(&page)?;
    Ok(ExitCode::SUCCESS)
}
