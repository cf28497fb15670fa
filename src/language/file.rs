//! One language's Fluent file.

use crate::diagnostic::Diagnostic;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use fluent_syntax::ast::{Entry, Pattern};
use std::sync::Arc;

/// Fluent's parser recurses for each brace.
const MAX_NESTING: i32 = 20;

pub(super) struct File {
    resource: Arc<FluentResource>,
    bundle: FluentBundle<Arc<FluentResource>>,
}

/// A message, or one of its attributes.
pub(super) type Place<'a> = (&'a str, Option<&'a str>);

impl File {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let depths = text.chars().scan(0, |depth, c| {
            *depth = (*depth + i32::from(c == '{') - i32::from(c == '}')).max(0);
            Some(*depth)
        });
        if depths.max() > Some(MAX_NESTING) {
            return Err(Diagnostic::new(format!("braces are nested past the limit of {MAX_NESTING}")));
        }
        let resource = Arc::new(FluentResource::try_new(text.to_owned()).map_err(|(_, errors)| {
            let at = text.floor_char_boundary(errors[0].pos.start);
            Diagnostic::new(format!("this is not Fluent: {}", errors[0].kind)).within(at..at)
        })?);
        // The tag, which gives the rules for plurals, is itself one of the messages.
        let tag = Self::with_tag(resource.clone(), "en")?.text(("language-tag", None), None);
        Self::with_tag(resource, tag.as_deref().unwrap_or("en"))
    }

    fn with_tag(resource: Arc<FluentResource>, tag: &str) -> Result<Self, Diagnostic> {
        let no_tag = |_| Diagnostic::new(format!("`{tag}` is not a language tag")).hint("write it like sv or pt-BR");
        let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().map_err(no_tag)?]);
        bundle.set_use_isolating(false);
        bundle.add_resource(resource.clone()).map_err(|errors| Diagnostic::new(errors[0].to_string()))?;
        Ok(Self { resource, bundle })
    }

    fn pattern(&self, (id, attribute): Place) -> Option<&Pattern<&str>> {
        let message = self.bundle.get_message(id)?;
        attribute.map_or(message.value(), |name| Some(message.get_attribute(name)?.value()))
    }

    pub fn has(&self, place: Place) -> bool {
        self.pattern(place).is_some()
    }

    /// A variable that is not given is shown by its name.
    pub fn text(&self, place: Place, variables: Option<&FluentArgs>) -> Option<String> {
        Some(self.bundle.format_pattern(self.pattern(place)?, variables, &mut Vec::new()).into_owned())
    }

    /// In the file's order.
    pub fn places(&self) -> Vec<Place<'_>> {
        let mut places = Vec::new();
        for entry in self.resource.entries() {
            if let Entry::Message(message) = entry {
                places.extend(message.value.iter().map(|_| (message.id.name, None)));
                places.extend(message.attributes.iter().map(|attribute| (message.id.name, Some(attribute.id.name))));
            }
        }
        places
    }
}
