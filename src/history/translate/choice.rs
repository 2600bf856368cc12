//! Which tools the model may or must call, and whether several at once.

use super::LossKind;
use super::lowering::Lowering;
use crate::json::Json;
use crate::model::{Choice, Mode, Origin, Setting};
use crate::wire::portable::{ChosenTool, ToolChoice};

impl<'a> Lowering<'a> {
    pub fn lower_choice(&mut self, origin: &Origin<'a>) {
        let source = self.request.choice.as_ref();
        let flag = self.source_of(Setting::ParallelCalls, origin).filter(|flag| flag.bool() == Some(false));
        let in_choice = source.filter(|choice| self.route.source_api.portable().asks_one_at_a_time(choice));
        let one_at_a_time = flag.or(in_choice.map(|choice| choice.json));
        if self.tools.list.is_none() {
            if let Some(choice) = source.filter(|choice| !matches!(choice.mode, Mode::Auto | Mode::None)) {
                self.lose(LossKind::Setting, choice.json, "no tool is left to choose");
            }
            return;
        }

        let mut choice = ToolChoice { mode: Mode::Auto, tools: Vec::new(), is_one_at_a_time: false };
        if let Some(at) = one_at_a_time {
            choice.is_one_at_a_time = self.route.capacity.choice_limits_calls;
            let is_refused = self.refusals.of_setting(Setting::ParallelCalls).is_some();
            if !choice.is_one_at_a_time && (is_refused || !self.place(Setting::ParallelCalls, false.into())) {
                self.lose(LossKind::Setting, at, "the target cannot be held to one call at a time");
            }
        }
        match (source, self.refusals.of_setting(Setting::ToolChoice)) {
            (Some(source), None) => {
                self.read_choice(source, &mut choice);
                return self.place_choice(choice, source.json);
            }
            (Some(source), Some(reason)) => {
                self.lose(LossKind::Setting, source.json, format!("the target refuses this choice: {reason}"));
            }
            (None, _) => {}
        }
        if let (true, Some(at)) = (choice.is_one_at_a_time, one_at_a_time) {
            self.place_choice(choice, at);
        }
    }

    fn read_choice(&mut self, source: &Choice<'a>, choice: &mut ToolChoice<'a>) {
        choice.mode = match source.mode {
            Mode::Auto | Mode::None => {
                choice.mode = source.mode;
                return;
            }
            Mode::Unreadable => return self.lose(LossKind::Setting, source.json, "toolvet does not know this choice"),
            Mode::AllowList if !self.route.source_api.portable().list_requires_call(source) => Mode::Auto,
            Mode::AllowList | Mode::Required | Mode::Named => Mode::Required,
        };
        let tools = self.tools;
        let sent = source.names.iter().filter_map(|name| tools.find_chosen(name.text()));
        choice.tools = sent.map(|sent| ChosenTool { name: &sent.name, kind: sent.kind }).collect();
        if choice.tools.len() < source.names.len() + source.types.len() {
            self.lose(LossKind::Setting, source.json, "the choice names a tool that is not sent");
            if choice.tools.is_empty() {
                choice.mode = Mode::Auto;
            }
        }
    }

    fn place_choice(&mut self, mut choice: ToolChoice<'a>, at: Json) {
        let portable = self.route.portable;
        if choice.is_allow_list() && (!self.route.has_extras() || portable.write_choice(&choice).is_none()) {
            choice.tools.clear();
            self.lose(LossKind::Setting, at, "the target cannot be held to some of its tools");
        }
        let is_placed = portable.write_choice(&choice).is_some_and(|written| self.place(Setting::ToolChoice, written));
        if !is_placed && choice.mode != Mode::Auto {
            self.lose(LossKind::Setting, at, "the target has no such choice, so its model decides");
        }
    }
}
