//! Takes a container apart. No offset or size in it is trusted.

use zerocopy::FromBytes;

use super::{
    BitcodeHeader, HASHED_FROM, Header, MAGIC, PROGRAM, PartHeader, ProgramHeader, Tag, signing,
};

const BITCODE_MAGIC: &[u8] = b"BC\xc0\xde";

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Damage {
    #[error("it is not a DirectX container: it does not start with DXBC")]
    Magic,
    #[error("the container's version is {0}.{1}, expected 1.0")]
    Version(u16, u16),
    #[error("the container is truncated: it has {found} of its {expected} bytes")]
    Truncated { found: usize, expected: u32 },
    #[error("the container is damaged: its hash does not match its contents")]
    Hash,
    #[error("the container is damaged or truncated: {0} runs past the end")]
    PastEnd(&'static str),
    #[error("the container is damaged: it has two parts named {}", .0.escape_ascii())]
    Repeated(Tag),
    #[error("the container is damaged: {0}")]
    Invalid(&'static str),
}

/// Reads values one after another. Each call says what it reads, for the error.
pub struct Cursor<'a> {
    data: &'a [u8],
    position: usize,
}

impl<'a> Cursor<'a> {
    pub fn at(data: &'a [u8], offset: u32) -> Cursor<'a> {
        Cursor { data, position: offset as usize }
    }

    pub fn bytes(&mut self, count: usize, what: &'static str) -> Result<&'a [u8], Damage> {
        let bytes = self.data.get(self.position..).and_then(|rest| rest.get(..count));
        let bytes = bytes.ok_or(Damage::PastEnd(what))?;
        self.position += count;
        Ok(bytes)
    }

    pub fn read<T: FromBytes>(&mut self, what: &'static str) -> Result<T, Damage> {
        T::read_from_bytes(self.bytes(size_of::<T>(), what)?).map_err(|_| Damage::PastEnd(what))
    }
}

pub struct Container<'a> {
    parts: Vec<(Tag, &'a [u8])>,
    bitcode: Option<&'a [u8]>,
}

fn bitcode_of(program: &[u8]) -> Result<&[u8], Damage> {
    let mut cursor = Cursor::at(program, 0);
    cursor.read::<ProgramHeader>("the DXIL part's header")?;
    let inner = &program[cursor.position..];
    let header: BitcodeHeader = cursor.read("the DXIL part's header")?;
    let bitcode = Cursor::at(inner, header.offset).bytes(header.size as usize, "the bitcode")?;
    if header.magic != PROGRAM || !bitcode.starts_with(BITCODE_MAGIC) {
        return Err(Damage::Invalid("its DXIL part holds no bitcode"));
    }
    Ok(bitcode)
}

impl<'a> Container<'a> {
    /// Bytes past the size that the header gives are ignored, as the runtime ignores them.
    pub fn read(file: &'a [u8]) -> Result<Container<'a>, Damage> {
        if !file.starts_with(&MAGIC) {
            return Err(Damage::Magic);
        }
        let expected = Cursor::at(file, 0).read::<Header>("the header")?.file_size;
        let file = file
            .get(..expected as usize)
            .ok_or(Damage::Truncated { found: file.len(), expected })?;

        let mut cursor = Cursor::at(file, 0);
        let header: Header = cursor.read("the header")?;
        if !signing::accepts(header.hash, &file[HASHED_FROM..]) {
            return Err(Damage::Hash);
        }
        if (header.major, header.minor) != (1, 0) {
            return Err(Damage::Version(header.major, header.minor));
        }

        let mut parts = Vec::new();
        for _ in 0..header.part_count {
            let mut part = Cursor::at(file, cursor.read("the list of parts")?);
            let PartHeader { tag, size } = part.read("a part's header")?;
            parts.push((tag, part.bytes(size as usize, "a part")?));
        }
        let mut tags: Vec<Tag> = parts.iter().map(|&(tag, _)| tag).collect();
        tags.sort_unstable();
        if let Some(pair) = tags.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Damage::Repeated(pair[0]));
        }
        let mut container = Container { parts, bitcode: None };
        container.bitcode = container.part(PROGRAM).map(bitcode_of).transpose()?;
        Ok(container)
    }

    /// In the order of the file.
    #[allow(dead_code, reason = "only dxil-clang takes containers apart")]
    pub fn parts(&self) -> &[(Tag, &'a [u8])] {
        &self.parts
    }

    pub fn part(&self, tag: Tag) -> Option<&'a [u8]> {
        self.parts.iter().find(|part| part.0 == tag).map(|part| part.1)
    }

    /// `None` if there is no DXIL part.
    pub fn bitcode(&self) -> Option<&'a [u8]> {
        self.bitcode
    }
}
