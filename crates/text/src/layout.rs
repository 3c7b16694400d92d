//! Laying out text by its width on a terminal, where a Korean letter takes two columns and an ANSI
//! style takes none.

pub use textwrap::core::display_width as width;

/// The columns that a line may take, so that it fits 80 once it is [`indented`].
pub const WIDTH: usize = 78;

/// One line a row, with the columns aligned.
///
/// ```
/// let rows = [["풍선", "1"], ["n", "10"]].map(|row| row.map(String::from));
/// assert_eq!(turnwise_text::layout::table(&rows), ["풍선  1", "n     10"]);
/// ```
pub fn table(rows: &[impl AsRef<[String]>]) -> Vec<String> {
    let mut widths = Vec::new();
    for row in rows.iter().map(AsRef::as_ref) {
        widths.resize(widths.len().max(row.len()), 0);
        widths.iter_mut().zip(row).for_each(|(most, cell)| *most = width(cell).max(*most));
    }
    let padded =
        |(cell, most): (&String, &usize)| cell.clone() + &" ".repeat(most + 2 - width(cell));
    let lines = rows.iter().map(|row| row.as_ref().iter().zip(&widths).map(padded).collect());
    lines.map(|line: String| line.trim_end().to_owned()).collect()
}

/// Each line of `text` behind two spaces, and a line break at the end.
pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}

/// `text` in lines of at most [`WIDTH`] columns, each with its line break.
pub fn wrapped(text: &str) -> String {
    let options =
        textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}
