//! The rules in force: the unsaved ones, of which one is open to change, then the file's and the guesses.

use eframe::egui::{
    Align, Button, ComboBox, DragValue, Frame, Label, Layout, Margin, Response, RichText, Sense, Stroke, TextWrapMode,
    Ui,
};
use lucide_icons::Icon;

use super::{KindLook, Purpose, SetupAction, light};
use crate::app::context::AppContext;
use crate::app::widgets::{icon_button, prose};
use crate::level::Level;
use crate::map::Value;
use crate::rules::{Author, Given, Kind, Selector, ValueType};
use crate::setup::{Amount, Answer, Census, DraftRule, Field, Proposal};

const MOST_FINDINGS: usize = 12;
const FIELD_NAME_WIDTH: f32 = 64.0;
const LARGEST_NUMBER: f64 = 100_000.0;

/// What is known of one version of a level, which would cost too much to find out for each frame.
#[derive(Default)]
pub struct RuleList {
    pub census: Census,
    amounts: Vec<(Selector, Amount)>,
}

impl RuleList {
    pub fn of(level: &Level) -> Self {
        Self { census: Census::of(level), amounts: Vec::new() }
    }

    pub fn show_unsaved(&mut self, ui: &mut Ui, app: &AppContext, level: &Level) {
        let setup = &app.state.setup;
        for (index, rule) in setup.game.draft.rules.iter().enumerate().rev() {
            ui.push_id(index, |ui| {
                if setup.open_rule == Some(index) {
                    self.card(ui, app, level, index, rule);
                } else {
                    self.shut_rule(ui, app, level, index, rule);
                }
            });
        }
        chosen_layers(ui, app);
    }

    pub fn show_the_rest(&self, ui: &mut Ui, level: &Level) {
        self.findings(ui, "In the file", |author| matches!(author, Author::File(_)));
        let conventions = if level.rules.is_guess() { "Guessed" } else { "From names and properties" };
        self.findings(ui, conventions, |author| matches!(author, Author::Convention | Author::Guess));
    }

    /// None for a rule that makes a thing of its own.
    fn amount(&mut self, level: &Level, proposal: &Proposal) -> Option<Amount> {
        if proposal.place.is_some() {
            return None;
        }
        if let Some((_, amount)) = self.amounts.iter().find(|(known, _)| *known == proposal.selector) {
            return Some(*amount);
        }
        let amount = Amount::of(&proposal.selector.find(&level.map, level.rules.matcher()));
        self.amounts.push((proposal.selector.clone(), amount));
        Some(amount)
    }

    fn shut_rule(&mut self, ui: &mut Ui, app: &AppContext, level: &Level, index: usize, rule: &DraftRule) {
        let amount = self.amount(level, rule.proposal());
        let words = prose(&rule.proposal().words);
        let label = row(
            ui,
            |ui| remove_button(ui, app, index, rule.kind),
            amount,
            |ui| {
                kind_name(ui, rule.kind);
                ui.add(Button::selectable(false, words).truncate())
            },
        );
        if label.hovered() {
            light(ui.ctx(), rule.kind, rule.proposal());
        }
        if label.clicked() {
            app.send(SetupAction::OpenRule(Some(index)));
        }
    }

    fn card(&mut self, ui: &mut Ui, app: &AppContext, level: &Level, index: usize, rule: &DraftRule) {
        let color = KindLook::of(rule.kind).on_panel(ui.visuals());
        let frame =
            Frame::new().fill(ui.visuals().extreme_bg_color).stroke(Stroke::new(1.0, color.gamma_multiply(0.6)));
        frame.corner_radius(5).inner_margin(Margin::symmetric(7, 5)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let buttons = |ui: &mut Ui| {
                remove_button(ui, app, index, rule.kind);
                if icon_button(ui, Icon::ChevronUp, "Fold this rule", false).clicked() {
                    app.send(SetupAction::OpenRule(None));
                }
            };
            row(ui, buttons, None, |ui| kind_name(ui, rule.kind));
            for (index, proposal) in rule.proposals().iter().enumerate() {
                let amount = self.amount(level, proposal);
                let radio = row(ui, |_| {}, amount, |ui| ui.radio(proposal == rule.proposal(), prose(&proposal.words)));
                if radio.hovered() {
                    light(ui.ctx(), rule.kind, proposal);
                }
                if radio.clicked() {
                    app.send(SetupAction::ChooseProposal(index));
                }
            }
            ui.spacing_mut().item_spacing.y = 4.0;
            for (position, (field, answer)) in rule.fields().enumerate() {
                if position == 0 {
                    ui.separator();
                }
                ui.horizontal(|ui| field_row(ui, app, rule, field, answer));
            }
        });
    }

    fn findings(&self, ui: &mut Ui, title: &str, is_among: impl Fn(Author) -> bool) {
        let findings: Vec<_> = self.census.findings.iter().filter(|finding| is_among(finding.author)).collect();
        if !findings.is_empty() {
            ui.add_space(4.0);
            ui.label(RichText::new(title).small().weak());
        }
        for finding in findings.iter().take(MOST_FINDINGS) {
            row(
                ui,
                |_| {},
                Some(finding.amount),
                |ui| {
                    kind_name(ui, finding.kind);
                    ui.weak(prose(&finding.reason))
                },
            );
        }
        if findings.len() > MOST_FINDINGS {
            ui.weak(format!("and {} more", findings.len() - MOST_FINDINGS));
        }
    }
}

/// From the right: some buttons, an amount, and then the words in the room that is left.
fn row(
    ui: &mut Ui,
    buttons: impl FnOnce(&mut Ui),
    amount: Option<Amount>,
    words: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    let from_the_right = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding = [3.0, 1.0].into();
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        buttons(ui);
        if let Some(amount) = amount {
            ui.label(RichText::new(amount.total().to_string()).small().weak()).on_hover_text(amount.to_string());
        }
        ui.with_layout(Layout::left_to_right(Align::Center), words).inner
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), from_the_right).inner).inner
}

fn kind_name(ui: &mut Ui, kind: Kind) -> Response {
    let look = KindLook::of(kind);
    ui.label(look.glyph(ui.visuals()));
    ui.label(RichText::new(look.name).color(look.on_panel(ui.visuals()))).accessible_name(format!("{} rule", look.name))
}

fn remove_button(ui: &mut Ui, app: &AppContext, index: usize, kind: Kind) {
    let name = format!("Remove this {} rule", KindLook::of(kind).name.to_lowercase());
    if icon_button(ui, Icon::X, &name, false).clicked() {
        app.send(SetupAction::Remove(index));
    }
}

/// Those of `--solid-layer`, and those that the settings keep for this map.
fn chosen_layers(ui: &mut Ui, app: &AppContext) {
    for name in &app.state.document.request.choices.solid_layers {
        let remove = |ui: &mut Ui| {
            if icon_button(ui, Icon::X, "Remove this solid layer", false).clicked() {
                app.choose(|choices| choices.solid_layers.retain(|other| other != name));
            }
        };
        row(ui, remove, None, |ui| {
            kind_name(ui, Kind::Solid);
            ui.label(prose(&format!("the layer `{name}`")))
        });
    }
}

fn field_row(ui: &mut Ui, app: &AppContext, rule: &DraftRule, field: Field, answer: &Answer) {
    ui.allocate_ui([FIELD_NAME_WIDTH, 18.0].into(), |ui| {
        ui.set_width(FIELD_NAME_WIDTH);
        ui.add(Label::new(RichText::new(field.name()).weak()).truncate().sense(Sense::hover()));
    });
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        // A door's place of arrival is in another map.
        if field.is_a_place() && rule.kind != Kind::Exit {
            let purpose = Purpose::Answer(field);
            let is_held = app.state.setup_purpose() == Some(purpose);
            if icon_button(ui, Icon::Crosshair, "Click it on the map", is_held).clicked() {
                app.send(if is_held { SetupAction::PutDown } else { SetupAction::TakeUp(purpose) });
            }
        }
        number_box(ui, app, field, answer);
        let menu = ComboBox::from_id_salt(field).selected_text(prose(&answer.words)).truncate();
        let menu = menu.width(ui.available_width().max(40.0)).height(320.0).show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            for other in rule.answers_to(field) {
                if ui.selectable_label(other.words == answer.words, prose(&other.words)).clicked() {
                    app.send(SetupAction::Answer(field, other));
                }
            }
        });
        menu.response.accessible_name(field.name());
    });
}

fn number_box(ui: &mut Ui, app: &AppContext, field: Field, answer: &Answer) {
    let [(detail, Given::Constant(Value::Float(number)))] = answer.details[..] else { return };
    let least = if detail.value_type() == ValueType::Amount { 0.0 } else { -LARGEST_NUMBER };
    let mut changed = number;
    let drag = ui.add(DragValue::new(&mut changed).range(least..=LARGEST_NUMBER).max_decimals(1));
    let about = strum::EnumMessage::get_documentation(&detail).unwrap_or_default();
    drag.accessible_name(format!("{} number", field.name())).on_hover_text(about);
    if changed != number && changed.is_finite() {
        app.send(SetupAction::Answer(field, Answer::new(&answer.words, detail, changed)));
    }
}
