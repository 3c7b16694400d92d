//! What works here, but may not at the judge.

use turnwise_text::{Message, message};

use crate::build::java::Outline;
use crate::language::OLD_CPP;
use crate::runnable::Compiled;
use crate::{CATALOGUE, Files};

const NAMED_SIBLINGS: usize = 3;

pub fn about(compiled: &Compiled, java_classes: &[String], files: &Files) -> Vec<Message> {
    let Compiled { build, code, .. } = compiled;
    let destination = build.settings.destination.as_ref();
    let classes = if build.settings.harness.is_some() { &[] } else { java_classes };
    let is_java = build.toolchain.language.is_java();
    let mut notes = if is_java { java_notes(&build.outline, classes) } else { Vec::new() };
    if let Some(harness) = &build.settings.harness {
        let class = harness.function.class.as_ref().filter(|it| *it != "Solution");
        let class = class.filter(|_| !harness.function.is_class());
        let own_node = harness.own_nodes.first().filter(|_| harness.site_supplies_imports);
        notes.extend(own_node.map(|it| message!("own-node", name = *it)));
        notes.extend(class.map(|it| message!("not-in-solution", name = it.replace('$', "."))));
        let judge = destination.map_or(message!("programmers"), |it| it.judge.clone());
        notes.extend(harness.lacks_imports().then(|| message!("lacks-imports", judge = judge)));
    }
    let is_function = build.settings.harness.is_some();
    let other_form = destination.filter(|it| it.calls_function != is_function);
    notes.extend(other_form.map(|it| {
        let note = if is_function { message!("wants-program") } else { message!("wants-function") };
        note.with("judge", it.judge.clone())
    }));
    notes.extend(files.unused_by(&code.text));
    notes.extend(code.encoding_note());
    notes.extend((build.settings.dialect == Some(OLD_CPP)).then(|| message!("old-cpp")));
    let names = build.settings.siblings.taken.iter().map(|it| it.name.display().to_string());
    let names: Vec<_> = names
        .take(NAMED_SIBLINGS)
        .chain(build.settings.siblings.taken.get(NAMED_SIBLINGS).map(|_| "…".into()))
        .collect();
    notes.extend((!names.is_empty()).then(|| message!("several-files", files = names.join(", "))));
    notes
}

fn java_notes(outline: &Outline, classes: &[String]) -> Vec<Message> {
    let package = outline.package.as_ref().map(|name| message!("package-line", name = name));
    let misnamed = |class: &Option<String>| class.clone().filter(|name| !classes.contains(name));
    let class = classes.first().and_then(|wanted| {
        let note = match misnamed(&outline.entry_class) {
            Some(name) => message!("entry-not-main", name = name),
            None => message!("public-not-main", name = misnamed(&outline.public_type)?),
        };
        Some(note.with("wanted", wanted))
    });
    package.into_iter().chain(class).collect()
}
