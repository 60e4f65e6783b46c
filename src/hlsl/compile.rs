//! The stages, in order. Each runs only if those before it found no error.

use crate::{
    check,
    error::Messages,
    input::{Options, Output, Token},
    lower, syntax,
};

pub fn compile(tokens: &[Token], options: &Options) -> Output {
    let mut messages = Messages::default();
    let ir = run_stages(tokens, options, &mut messages).filter(|_| messages.errors == 0);
    Output { ir, diagnostics: messages.all }
}

fn run_stages(tokens: &[Token], options: &Options, messages: &mut Messages) -> Option<String> {
    let declarations = syntax::parse(tokens, options, messages);
    if messages.errors > 0 {
        return None;
    }
    let program = check::check(&declarations, options, messages);
    if messages.errors > 0 {
        return None;
    }
    lower::lower(&program, options, messages)
}
