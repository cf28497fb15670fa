//! What the triggers on an event can read and do, found without running them. It spares exact odds many paths.

use super::program::Program;
use super::tree::{Expr, Form, List, ListForm, Ranking, Statement, StatementForm, Trigger, Typed};

/// A part of a trigger that reads nothing but some of its event's values, such as `attack > defence`.
pub(crate) struct Clue(Expr);

impl Clue {
    /// `values` are the event's, in order.
    pub fn given(&self, values: &[i64]) -> f64 {
        work_out(&self.0, &|index| Some(values[index] as f64)).expect("a clue reads only values")
    }
}

impl Program {
    /// All that the triggers on an event can tell of the values with these names, which they must not be able to
    /// change. Where two sets of those values give the same clues, the triggers do the same.
    pub fn clues(&self, event: &str, names: &[&str]) -> Vec<Clue> {
        let mut clues = Vec::new();
        for trigger in self.triggers_on(event) {
            let values = &self.library().events[trigger.event].values;
            let is_named = values.iter().map(|value| names.contains(&value.name.as_str())).collect();
            let mut search = ClueSearch { is_named, clues: &mut clues };
            search.all(&trigger.when);
            search.block(&trigger.script.statements);
        }
        clues
    }

    /// False only if no trigger on the event can hurt, heal or kill.
    pub fn may_change_hit_points(&self, event: &str) -> bool {
        self.triggers_on(event).any(|trigger| may_change_hit_points(&trigger.script.statements))
    }

    /// Without those of abilities that nobody has.
    fn triggers_on(&self, event: &str) -> impl Iterator<Item = &Trigger> {
        let (declarations, event) = (self.declarations(), self.library().event(event));
        let is_in_play = move |ability: &usize| {
            declarations.abilities[*ability].is_house_rule
                || declarations.units.iter().any(|unit| unit.count > 0 && unit.abilities.contains(ability))
                || declarations.side_abilities.iter().any(|(_, of_side)| of_side == ability)
        };
        let triggers = (0..declarations.abilities.len()).filter(is_in_play).flat_map(|it| &self.library().triggers[it]);
        triggers.filter(move |trigger| Some(trigger.event) == event)
    }
}

fn may_change_hit_points(block: &[Statement]) -> bool {
    use StatementForm::*;
    block.iter().any(|statement| match &statement.form {
        Hurt { .. } | Heal { .. } | Kill(_) | Use { .. } | Raise { .. } | Act => true,
        If(arms, otherwise) => arms.iter().map(|arm| &arm.1).chain([otherwise]).any(|it| may_change_hit_points(it)),
        Repeat(_, body) | For(_, _, body) => may_change_hit_points(body),
        Let(..) | Assign(..) | AssignList(..) | Break | Stop | Leave(_) | End { .. } | Say(_) | Verb(..) => false,
    })
}

/// `None` if it reads anything that `value` does not give. Every part is read, needed or not.
fn work_out(expr: &Expr, value: &impl Fn(usize) -> Option<f64>) -> Option<f64> {
    let of = |part: &Expr| work_out(part, value);
    Some(match &expr.form {
        Form::Constant(constant) => *constant,
        Form::EventValue(index) => value(*index)?,
        Form::Unary(function, inner) => function.apply(of(inner)?),
        Form::Arithmetic(first, rest) => {
            rest.iter().try_fold(of(first)?, |left, (op, right)| Some(op.apply(left, of(right)?)))?
        }
        Form::Compare(comparison, sides) => comparison.holds(of(&sides[0])?, of(&sides[1])?).into(),
        Form::Not(inner) => (of(inner)? == 0.0).into(),
        Form::All(parts) => parts.iter().try_fold(true, |all, part| Some(all & (of(part)? != 0.0)))?.into(),
        Form::Any(parts) => parts.iter().try_fold(false, |any, part| Some(any | (of(part)? != 0.0)))?.into(),
        _ => return None,
    })
}

/// Finds the largest parts that are clues. Its matches name every form, so that a new one cannot be overlooked.
struct ClueSearch<'a> {
    /// For each of the event's values.
    is_named: Vec<bool>,
    clues: &'a mut Vec<Clue>,
}

impl ClueSearch<'_> {
    fn is_clue(&self, expr: &Expr) -> bool {
        work_out(expr, &|index| self.is_named[index].then_some(0.0)).is_some()
    }

    fn all<'e>(&mut self, parts: impl IntoIterator<Item = &'e Expr>) {
        parts.into_iter().for_each(|part| self.expr(part));
    }

    fn expr(&mut self, expr: &Expr) {
        use Form::*;
        if self.is_clue(expr) {
            return self.clues.extend(expr.constant().is_none().then(|| Clue(expr.clone())));
        }
        match &expr.form {
            // `attack - defence + me.level` tells only the margin.
            Arithmetic(first, rest) if self.is_clue(first) => {
                let (start, others) = rest.split_at(rest.iter().take_while(|it| self.is_clue(&it.1)).count());
                self.expr(&Expr { form: Arithmetic(first.clone(), start.to_vec()), ..expr.clone() });
                self.all(others.iter().map(|it| &it.1));
            }
            Arithmetic(first, rest) => self.all(rest.iter().map(|it| &it.1).chain([&**first])),
            Roll(inner) | Property(inner, _) | Unary(_, inner) | Not(inner) | Chance(inner) => self.expr(inner),
            Compare(_, parts) => self.all(&**parts),
            If(parts) => self.all(&**parts),
            All(parts) | Any(parts) => self.all(parts),
            Count(list) | Sum(list) => self.list(list, []),
            Entry(list, place) => self.list(list, [&**place]),
            Best(ranking) => self.ranking(ranking),
            Constant(_) | Dice(_) | Me | MySide | Target | Clock | Local(_) | EventValue(_) | Variable(_)
            | FightCounter(_) => {}
        }
    }

    fn ranking(&mut self, ranking: &Ranking) {
        self.list(&ranking.list, []);
        self.all(&ranking.keys);
    }

    /// A list, and what is worked out `with` it.
    fn list<const N: usize>(&mut self, list: &List, with: [&Expr; N]) {
        self.all(with);
        match &list.form {
            ListForm::Local(_) | ListForm::Group(_) => {}
            ListForm::GearOf(owner) => self.expr(owner),
            ListForm::Listed(entries) => self.all(entries),
            ListForm::Range(parts) | ListForm::Rolls(parts) => self.all(&**parts),
            ListForm::Where(mapping) | ListForm::Each(mapping) => self.list(&mapping.list, [&mapping.value]),
            ListForm::First(list, count) => self.list(list, [&**count]),
            ListForm::Sorted(ranking) => self.ranking(ranking),
            ListForm::If(test, lists) => {
                self.list(&lists[0], [&**test]);
                self.list(&lists[1], []);
            }
        }
    }

    fn block(&mut self, block: &[Statement]) {
        use StatementForm::*;
        for statement in block {
            match &statement.form {
                Let(_, Typed::One(one)) | Kill(one) | Leave(one) | End { winner: one, .. } => self.expr(one),
                Let(_, Typed::Many(list)) | AssignList(_, list) => self.list(list, []),
                Assign(one, _, other)
                | Heal { patient: one, amount: other }
                | Raise { unit: one, target: other, .. } => self.all([one, other]),
                Hurt { victim, amount, damage_type } => self.all([victim, amount, damage_type]),
                Use { target, .. } => self.all(target),
                Verb(_, arguments) => self.all(arguments),
                If(arms, otherwise) => {
                    self.all(arms.iter().map(|arm| &arm.0));
                    arms.iter().map(|arm| &arm.1).chain([otherwise]).for_each(|body| self.block(body));
                }
                Repeat(count, body) => {
                    self.expr(count);
                    self.block(body);
                }
                For(_, list, body) => {
                    self.list(list, []);
                    self.block(body);
                }
                Break | Stop | Act | Say(_) => {}
            }
        }
    }
}
