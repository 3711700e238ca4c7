//! A method's page from the manual, shown in the window. Its pictures are left out.

use egui::text::LayoutJob;
use egui::{FontId, RichText, TextFormat, Ui};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::theme;

const PAGES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/pages.rs"));

pub(super) fn page(id: &str) -> Option<&'static str> {
    PAGES.iter().find(|(own, _)| *own == id).map(|(_, text)| *text)
}

/// With `goes_to_faults`, it scrolls to the section on how the method fails.
pub(super) fn show(ui: &mut Ui, markdown: &str, goes_to_faults: bool) {
    ui.style_mut().interaction.selectable_labels = true;
    let plain = TextFormat::simple(theme::BODY, theme::TEXT);
    let (mut job, mut format) = (LayoutJob::default(), plain.clone());
    let mut number = None;
    let mut table: Vec<Vec<String>> = Vec::new();
    let mut events = Parser::new_ext(markdown, Options::ENABLE_TABLES).peekable();
    while let Some(event) = events.next() {
        match event {
            // The rest of its section is about the picture.
            Event::Start(Tag::Image { .. }) => {
                while events
                    .next_if(|next| !matches!(next, Event::Start(Tag::Heading { .. })))
                    .is_some()
                {}
            }
            Event::Start(Tag::Heading { .. }) => format.font_id = FontId::proportional(17.0),
            Event::Start(Tag::CodeBlock(_)) => {
                format = TextFormat::simple(theme::SMALL_CODE, theme::DIM_TEXT)
            }
            Event::Start(Tag::Strong) => format.color = theme::WARNING,
            Event::End(TagEnd::Strong) => format.color = plain.color,
            Event::Start(Tag::List(first)) => number = first,
            Event::Start(Tag::Item) => {
                job.append(
                    &number.map_or("•  ".into(), |at| format!("{at}.  ")),
                    8.0,
                    plain.clone(),
                );
                number = number.map(|at| at + 1);
            }
            Event::Text(text) => job.append(&text, 0.0, format.clone()),
            Event::Code(text) => {
                job.append(&text, 0.0, TextFormat { font_id: theme::CODE, ..format.clone() })
            }
            Event::SoftBreak => job.append(" ", 0.0, format.clone()),
            Event::Start(Tag::TableHead | Tag::TableRow) => table.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                table
                    .last_mut()
                    .into_iter()
                    .for_each(|row| row.push(std::mem::take(&mut job).text));
            }
            Event::End(TagEnd::Table) => show_table(ui, std::mem::take(&mut table)),
            Event::End(
                TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::CodeBlock,
            ) if !job.is_empty() => {
                let is_sought = goes_to_faults && job.text == "How it fails";
                let label = ui.label(std::mem::take(&mut job));
                if is_sought {
                    label.scroll_to_me_animation(
                        Some(egui::Align::Min),
                        egui::style::ScrollAnimation::none(),
                    );
                }
                format = plain.clone();
            }
            _ => {}
        }
    }
}

fn show_table(ui: &mut Ui, rows: Vec<Vec<String>>) {
    let id = ui.next_auto_id();
    egui::ScrollArea::horizontal().id_salt(id).show(ui, |ui| {
        egui::Grid::new(id).striped(true).min_col_width(0.0).spacing([12.0, 3.0]).show(ui, |ui| {
            for row in rows {
                row.into_iter().for_each(|cell| _ = ui.label(RichText::new(cell).small()));
                ui.end_row();
            }
        });
    });
}
