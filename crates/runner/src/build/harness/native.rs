//! The `main` of a function in C or C++. It includes the source, so it sees the source's macros:
//! every name in it starts with `turnwise`, and it writes `signed` for `int`.

use turnwise_syntax::{Extent, Function, Parameter, Returns, Scalar, Type};

use crate::language::Language;

/// The statements of one call.
struct Call {
    /// They declare and read its arguments.
    before: String,
    arguments: Vec<String>,
    /// For each parameter, the statement that writes it as the result.
    writes: Vec<String>,
}

pub fn main(language: &Language, function: &Function) -> String {
    let is_cpp = language.is_cpp();
    let Call { before, arguments, writes } = read(is_cpp, function);
    let body = match (function.is_class(), &function.class) {
        (true, _) => of_class(is_cpp, function, &arguments.join(", ")),
        (false, class) => {
            let owner = class.as_ref().map_or(String::new(), |it| format!("(new {it}())->"));
            let callee = owner + &function.symbol;
            let changed = writes.iter().enumerate();
            let changed =
                changed.map(|(place, it)| format!("if (turnwise_changed == {place}) {it}\n"));
            call(is_cpp, function, &callee, arguments, "turnwise_changed < 0")
                + &String::from_iter(changed)
        }
    };
    format!(
        "signed main() {{\nwhile (turnwise_begin()) {{\n{before}{body}turnwise_end();\n}}\nreturn 0;\n}}\n"
    )
}

fn of_class(is_cpp: bool, class: &Function, arguments: &str) -> String {
    let mut text = match is_cpp {
        true => format!("auto *turnwise_made = new {}({arguments});\n", class.symbol),
        false => format!("void *turnwise_made = {}({arguments});\n", class.symbol),
    };
    text += "for (signed turnwise_method; (turnwise_method = turnwise_next_method()) >= 0;) {\n";
    for (place, method) in class.methods.iter().enumerate() {
        let has_types = method.parameters.iter().all(|it| it.declared.is_some());
        if !has_types || method.unsupported_type().is_some() {
            continue;
        }
        let Call { before, mut arguments, .. } = read(is_cpp, method);
        let owner = if is_cpp { "turnwise_made->" } else { "" };
        arguments.splice(0..0, (!is_cpp).then(|| "turnwise_made".into()));
        let callee = format!("{owner}{}", method.symbol);
        let mut call = call(is_cpp, method, &callee, arguments, "turnwise_keeps_result()");
        if method.result == Returns::Void {
            call += "turnwise_put(\"null\");\n";
        }
        text += &format!("if (turnwise_method == {place}) {{\n{before}{call}}}\n");
    }
    text + "}\n"
}

fn read(is_cpp: bool, function: &Function) -> Call {
    let mut call = Call { before: String::new(), arguments: Vec::new(), writes: Vec::new() };
    let passed = function.parameters.iter().filter(|it| !it.is_optional);
    for (place, Parameter { declared, .. }) in passed.enumerate() {
        let name = format!("turnwise_{place}");
        call.arguments.push(name.clone());
        match declared.as_ref().filter(|_| !is_cpp) {
            None => {
                let kind = declared.as_ref().map_or("int".into(), in_cpp);
                call.before +=
                    &format!("{kind} {name} = {{}};\nturnwise::turnwise_read({name});\n");
                call.writes.push(format!("turnwise::turnwise_write({name});"));
            }
            Some(declared) => {
                call.before += &declare_in_c(&name, declared);
                call.before += &match declared.dimensions {
                    0 => format!("turnwise_read_one(&{name}, &{name}_type);\n"),
                    depth => format!(
                        "turnwise_read_array(&{name}, &{name}_type, {depth}, &{name}_length, &{name}_rows);\n"
                    ),
                };
                call.arguments.extend(declared.extents.iter().map(|it| match it {
                    Extent::Length | Extent::Unknown => format!("{name}_length"),
                    Extent::Width => format!("{name}_length ? *{name}_rows : 0"),
                    Extent::RowLengths => format!("{name}_rows"),
                }));
                call.writes.push(write_in_c(&name, declared));
            }
        }
    }
    call
}

/// Calls a function, and writes what it returns if the `condition` holds.
fn call(
    is_cpp: bool,
    function: &Function,
    callee: &str,
    mut arguments: Vec<String>,
    condition: &str,
) -> String {
    const NAME: &str = "turnwise_result";
    let declared = function.result_type().filter(|_| !is_cpp);
    arguments.extend(declared.iter().flat_map(|it| &it.extents).filter_map(|it| match it {
        Extent::Length => Some(format!("&{NAME}_length")),
        Extent::RowLengths => Some(format!("&{NAME}_rows")),
        Extent::Width | Extent::Unknown => None,
    }));
    let call = format!("{callee}({})", arguments.join(", "));
    match (&function.result, declared) {
        (Returns::Value(_), None) if is_cpp => {
            format!("auto {NAME} = {call};\nif ({condition}) turnwise::turnwise_write({NAME});\n")
        }
        (_, None) => format!("{call};\n"),
        (_, Some(declared)) => {
            let lengths = match function.result_has_no_length() {
                true => format!("turnwise_expected_lengths(&{NAME}_length, &{NAME}_rows);\n"),
                false => String::new(),
            };
            let (declaration, write) = (declare_in_c(NAME, declared), write_in_c(NAME, declared));
            format!("{declaration}{lengths}{NAME} = {call};\nif ({condition}) {write}\n")
        }
    }
}

fn in_cpp(Type { dimensions, scalar, scalar_name, .. }: &Type) -> String {
    let space = if scalar_name == "string" { "std::" } else { "" };
    let pointer = if scalar.is_node() { "*" } else { "" };
    let (open, close) = ("std::vector<".repeat(*dimensions), ">".repeat(*dimensions));
    format!("{open}{space}{scalar_name}{pointer}{close}")
}

/// A variable, its lengths, and the `turnwise_type` of its single values.
fn declare_in_c(name: &str, Type { dimensions, scalar, scalar_name, .. }: &Type) -> String {
    let node = |links: &[&str]| {
        let offset = |field: &&str| format!("__builtin_offsetof({scalar_name}, {field})");
        let offsets = Vec::from_iter(links.iter().map(offset)).join(", ");
        let (count, value) = (links.len(), offset(&"val"));
        format!(
            "'n', sizeof((({scalar_name} *)0)->val), {count}, sizeof({scalar_name}), {value}, {{{offsets}}}"
        )
    };
    let single = |kind: char| format!("'{kind}', sizeof({scalar_name})");
    let layout = match scalar {
        Scalar::ListNode => node(&["next"]),
        Scalar::TreeNode => node(&["left", "right"]),
        Scalar::Text => single('s'),
        Scalar::Letter => single('c'),
        Scalar::Boolean => single('b'),
        Scalar::Real => single('r'),
        Scalar::Integer(0, _) => single('u'),
        Scalar::Integer(..) | Scalar::Other => single('i'),
    };
    let is_pointer = *dimensions > 0 || scalar.is_node() || *scalar == Scalar::Text;
    let kind = if is_pointer { "void *" } else { scalar_name };
    format!(
        "{kind} {name} = 0;\nsigned {name}_length = 0, *{name}_rows = 0;\nstruct turnwise_type {name}_type = {{{layout}}};\n"
    )
}

fn write_in_c(name: &str, declared: &Type) -> String {
    match declared.dimensions {
        0 => format!("turnwise_write_one(&{name}, &{name}_type);"),
        depth => format!(
            "turnwise_write_array({name}, &{name}_type, {depth}, {name}_length, {name}_rows);"
        ),
    }
}
