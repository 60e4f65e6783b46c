//! Declarations of variables, typedefs and subobjects.

use std::{
    cell::{Cell, OnceCell},
    rc::Rc,
};

use super::{Checker, records::annotations, scopes::Symbol};
use crate::{
    dxil::resource::Class,
    error::{Result, fail},
    program::{Expr, ExprKind, Register, Statement, Storage, Subobject, Variable},
    syntax::tree::{self, Declarator, Name, TypeName},
    types::{
        Annotations, Modifiers, Type,
        layout::{Layout, ROW},
        names::BuiltIn,
    },
};

fn class_of(letter: char) -> Option<Class> {
    match letter {
        't' => Some(Class::Srv),
        'u' => Some(Class::Uav),
        'b' => Some(Class::CBuffer),
        's' => Some(Class::Sampler),
        _ => None,
    }
}

/// Those that are for resources.
pub fn registers(written: &[tree::Register]) -> Vec<Register> {
    let convert = |register: &tree::Register| {
        let slot = match register.slot {
            Some((letter, number)) => Some((class_of(letter)?, number)),
            None => None,
        };
        Some(Register { slot, space: register.space })
    };
    written.iter().filter_map(convert).collect()
}

fn check_registers(ty: &Type, written: &[tree::Register]) -> Result {
    let Some(class) = ty.innermost().object().and_then(|object| object.class()) else {
        return Ok(());
    };
    let mut slots =
        written.iter().filter_map(|register| Some((register.slot?.0, register.location)));
    if let Some((letter, location)) = slots.clone().next()
        && !slots.any(|(letter, _)| class_of(letter) == Some(class))
    {
        fail!(location, "'{}' cannot be bound to a '{letter}' register", ty.innermost());
    }
    Ok(())
}

fn check_offset(ty: &Type, offset: u32, declarator: &Declarator) -> Result {
    let size = Layout::Constant.size(ty);
    let is_one_vector = ty.numeric().is_some_and(|numeric| numeric.stored_vectors().0 == 1);
    if !offset.is_multiple_of(ROW) && (!is_one_vector || offset % ROW + size > ROW) {
        fail!(declarator.path.name().location, "'{ty}' would cross a register at this offset");
    }
    Ok(())
}

impl<'s> Checker<'s, '_> {
    pub(super) fn new_variable(
        &mut self,
        name: &str,
        ty: Type,
        storage: Storage,
        annotations: Annotations,
    ) -> Rc<Variable> {
        self.variable_count += 1;
        let (id, is_assigned) = (self.variable_count, Cell::new(false));
        Rc::new(Variable {
            id,
            name: name.into(),
            ty,
            storage,
            annotations,
            is_assigned,
            initializer: OnceCell::new(),
        })
    }

    pub(super) fn declare_variables(
        &mut self,
        written: &'s TypeName<'s>,
        declarators: &'s [Declarator<'s>],
    ) -> Result<Vec<Statement>> {
        let mut statements = Vec::new();
        let declared = self.try_declare_variables(written, declarators, &mut statements);
        if declared.is_err() {
            for name in declarators.iter().map(|declarator| declarator.path.name().text) {
                if self.scopes.own(self.context.scope, name).is_none() {
                    self.scopes.set(self.context.scope, name, Symbol::Broken);
                }
            }
        }
        declared.map(|()| statements)
    }

    fn try_declare_variables(
        &mut self,
        written: &'s TypeName<'s>,
        declarators: &'s [Declarator<'s>],
        statements: &mut Vec<Statement>,
    ) -> Result {
        let base = match self.as_built_in(written) {
            Some((BuiltIn::Subobject(count), type_name)) if self.body.is_none() => {
                return declarators
                    .iter()
                    .try_for_each(|it| self.declare_subobject(type_name, count, it));
            }
            Some((BuiltIn::Auto, _)) => None,
            _ => Some(self.type_named(written)?),
        };
        let modifiers = self.modifiers_of(written);
        for declarator in declarators {
            let name = declarator.path.name();
            let ty = match (&base, &declarator.initializer) {
                (Some(base), _) => {
                    self.with_lengths(base.clone(), &declarator.lengths, name.location)?
                }
                (None, Some(value)) => self.concrete_expr(value)?.ty,
                (None, None) => fail!(name.location, "an 'auto' variable needs an initializer"),
            };
            if modifiers.contains(Modifiers::TYPEDEF) {
                let is_const = modifiers.contains(Modifiers::CONST);
                self.declare(
                    name,
                    if is_const { Symbol::ConstType(ty) } else { Symbol::Type(ty) },
                )?;
            } else if declarator.path.is_qualified() {
                self.define_static_member(declarator)?;
            } else {
                statements.extend(self.declare_variable(modifiers, ty, declarator)?);
            }
        }
        Ok(())
    }

    fn storage(&self, modifiers: Modifiers, ty: &Type, declarator: &Declarator) -> Result<Storage> {
        let (location, suffixes) = (declarator.path.name().location, &declarator.suffixes);
        let mut misplaced = Modifiers::IN | Modifiers::OUT | Modifiers::PRIMITIVE | Modifiers::MESH;
        if self.body.is_some() {
            misplaced |= Modifiers::GROUP_SHARED | Modifiers::UNIFORM | Modifiers::EXTERN;
        }
        if let Some(word) = (modifiers & misplaced).first_word() {
            fail!(location, "this variable cannot be '{word}'");
        }
        if modifiers.contains(Modifiers::GROUP_SHARED) {
            if ty.contents().has_objects {
                fail!(location, "group-shared memory cannot hold '{ty}'");
            }
            return Ok(Storage::GroupShared);
        }
        if modifiers.contains(Modifiers::STATIC) || *ty == Type::String {
            return Ok(Storage::Static);
        }
        if self.body.is_some() {
            return Ok(Storage::Local);
        }
        if ty.innermost().object().is_some_and(|object| object.class().is_none()) {
            fail!(location, "a global of the type '{ty}' must be static");
        }
        check_registers(ty, &suffixes.registers)?;
        let row =
            suffixes.registers.iter().filter_map(|it| it.slot).find(|&(letter, _)| letter == 'c');
        let offset = match self.context.buffer {
            0 if suffixes.pack_offset.is_some() => {
                fail!(location, "packoffset is for the members of a cbuffer")
            }
            0 => row.map(|(_, row)| row.saturating_mul(ROW)),
            _ => suffixes.pack_offset,
        };
        offset.into_iter().try_for_each(|offset| check_offset(ty, offset, declarator))?;
        Ok(Storage::Uniform {
            buffer: self.context.buffer,
            offset,
            registers: registers(&suffixes.registers),
        })
    }

    fn declare_variable(
        &mut self,
        modifiers: Modifiers,
        mut ty: Type,
        declarator: &'s Declarator<'s>,
    ) -> Result<Option<Statement>> {
        let name = declarator.path.name();
        let mut value = None;
        if let (Some(initializer), Some(0)) = (&declarator.initializer, ty.lengths().first()) {
            ty = value.insert(self.initial_value(initializer, &ty)?).ty.clone();
        }
        let storage = self.storage(modifiers, &ty, declarator)?;
        // An array with no end cannot be copied or assigned, so this is another name for it.
        if let Some(ExprKind::Variable(original)) = value.as_ref().map(|value| &*value.kind)
            && ty.lengths().contains(&0)
            && !matches!(storage, Storage::Uniform { .. })
        {
            return self.declare(name, Symbol::Variable(original.clone())).map(|()| None);
        }
        let may_be_unbounded =
            matches!(storage, Storage::Uniform { .. }) && !ty.contents().has_numbers;
        if !ty.is_complete() || ty.lengths().contains(&0) && !may_be_unbounded {
            fail!(name.location, "'{}' has the type '{ty}', whose size is not known", name.text);
        }
        let variable =
            self.new_variable(name.text, ty, storage, annotations(modifiers, declarator));
        self.replace_loop_variable(name);
        self.declare(name, Symbol::Variable(variable.clone()))?;
        if let (Some(initializer), None) = (&declarator.initializer, &value) {
            value = Some(self.initial_value(initializer, &variable.ty)?);
        }
        if value.is_none() && variable.ty.contents().has_ray_queries {
            value = Some(Expr::new(variable.ty.clone(), name.location, ExprKind::NewRayQuery));
        }
        let statement = self.place_variable(variable.clone(), value)?;
        if self.options.is_backward_compatible
            && matches!(variable.storage, Storage::Uniform { .. })
        {
            self.hide_behind_copy(name, variable);
        }
        Ok(statement)
    }

    /// Direct3D 9 lets a shader write to its own copy of a global constant.
    fn hide_behind_copy(&mut self, name: Name<'s>, uniform: Rc<Variable>) {
        let ty = uniform.ty.clone();
        if !ty.contents().has_objects {
            let copy = self.new_variable(
                name.text,
                ty.clone(),
                Storage::Static,
                uniform.annotations.clone(),
            );
            copy.initializer
                .get_or_init(|| Expr::new(ty, name.location, ExprKind::Variable(uniform)));
            self.scopes.set(self.context.scope, name.text, Symbol::Variable(copy.clone()));
            self.program.globals.push(copy);
        }
    }

    fn place_variable(
        &mut self,
        variable: Rc<Variable>,
        value: Option<Expr>,
    ) -> Result<Option<Statement>> {
        let location = variable.annotations.location;
        let is_constant =
            value.as_ref().is_some_and(|it| it.constant().is_some() || it.ty == Type::String);
        match (&variable.storage, value) {
            (Storage::Local, None)
                if variable.has(Modifiers::CONST) && variable.ty.contents().has_numbers =>
            {
                self.messages
                    .warn(location, format!("the constant '{}' has no initializer", variable.name));
                return Ok(Some(Statement::Declare(variable, None)));
            }
            (Storage::Local, Some(value)) if is_constant && variable.has(Modifiers::CONST) => {
                variable.initializer.get_or_init(|| value);
            }
            (Storage::Local, value) => return Ok(Some(Statement::Declare(variable, value))),
            (Storage::Static, value) if self.body.is_some() && value.is_some() && !is_constant => {
                variable.is_assigned.set(true);
                return Ok(Some(Statement::Declare(variable, value)));
            }
            (Storage::Static, Some(value)) => drop(variable.initializer.set(value)),
            (_, Some(_)) => {
                let message =
                    format!("'{}' is not static, so its initializer has no effect", variable.name);
                self.messages.warn(location, message);
            }
            (_, None) => {}
        }
        if let Storage::Uniform { buffer, .. } = variable.storage {
            self.program.buffers[buffer].variables.push(variable.clone());
        }
        self.program.globals.push(variable);
        Ok(None)
    }

    fn define_static_member(&mut self, declarator: &'s Declarator<'s>) -> Result {
        let name = declarator.path.name();
        let (Some(Symbol::Variable(variable)), Some(scope)) =
            (self.look_up(&declarator.path)?, self.qualifier(&declarator.path)?)
        else {
            fail!(name.location, "'{}' is not a static member", name.text);
        };
        let Some(initializer) = &declarator.initializer else { return Ok(()) };
        let value =
            self.in_scope(scope, |checker| checker.initial_value(initializer, &variable.ty))?;
        if variable.initializer.set(value).is_err() {
            fail!(name.location, "'{}' has an initializer already", name.text);
        }
        Ok(())
    }

    fn declare_subobject(
        &mut self,
        type_name: &str,
        count: usize,
        declarator: &'s Declarator<'s>,
    ) -> Result {
        let name = declarator.path.name();
        let members = match declarator.initializer.as_ref().map(|initializer| &*initializer.kind) {
            Some(tree::ExprKind::List(members)) if members.len() == count => members,
            _ => fail!(name.location, "a '{type_name}' is initialized by a list of {count}"),
        };
        let members = members.iter().map(|member| self.literal(member)).collect::<Result<_>>()?;
        let subobject = Subobject {
            name: name.text.into(),
            type_name: type_name.into(),
            members,
            location: name.location,
        };
        self.program.subobjects.push(subobject);
        Ok(())
    }
}
