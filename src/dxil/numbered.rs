//! Enums whose members have a number in DXIL and a name in IR or in messages.

pub trait Numbered: Copy + 'static {
    const ALL: &[Self];

    fn number(self) -> u32;

    fn name(self) -> &'static str;

    fn from_number(number: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|member| member.number() == number)
    }

    /// Upper and lower case are the same here, as they are in HLSL's semantics and attributes.
    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|member| member.name().eq_ignore_ascii_case(name))
    }

    /// All the names, for a message.
    fn choices() -> String {
        Self::ALL.iter().map(|member| member.name()).collect::<Vec<_>>().join(", ")
    }
}

/// Declares a [`Numbered`] enum from rows of `Member = number => "name"`.
macro_rules! numbered {
    ($(#[$doc:meta])* $enum:ident { $($member:ident = $number:literal => $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub enum $enum {
            $($member = $number,)*
        }

        impl $crate::dxil::numbered::Numbered for $enum {
            const ALL: &[Self] = &[$(Self::$member,)*];

            fn number(self) -> u32 {
                self as u32
            }

            fn name(self) -> &'static str {
                match self {
                    $(Self::$member => $name,)*
                }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str($crate::dxil::numbered::Numbered::name(*self))
            }
        }
    };
}

pub(crate) use numbered;
