//! Kotlin's grammar names no fields. These are the names that the other grammars would give.

/// The field of a node, by its parent's kind and its own.
pub fn field(parent: &str, kind: &str, is_first: bool) -> &'static str {
    match (parent, kind) {
        ("call_expression", _) if is_first => "function",
        (_, "class_body" | "function_body") => "body",
        (_, "function_value_parameters" | "primary_constructor") => "parameters",
        ("function_declaration", "user_type" | "nullable_type") => "return_type",
        ("parameter" | "class_parameter", "user_type" | "nullable_type") => "type",
        ("function_declaration" | "parameter" | "class_parameter", "simple_identifier")
        | ("class_declaration", "type_identifier") => "name",
        _ => "",
    }
}
