//! Finds blocks and records in a container's bitcode, for what LLVM's own reader does not keep.

use llvm_bitcode::bitcode::{BitcodeElement, Block, Payload, Record};

fn fields(record: &Record) -> Vec<u64> {
    let rest = match record.clone().take_payload() {
        Some(Payload::Array(numbers)) => numbers,
        Some(Payload::Char6String(text)) => text.bytes().map(u64::from).collect(),
        Some(Payload::Blob(bytes)) => bytes.into_iter().map(u64::from).collect(),
        None => Vec::new(),
    };
    [record.fields(), &rest].concat()
}

/// The code and the fields of each record in a block.
pub fn records(block: &Block) -> impl Iterator<Item = (u32, Vec<u64>)> {
    let records = block.elements.iter().filter_map(BitcodeElement::as_record);
    records.map(|record| (record.id as u32, fields(record)))
}

pub fn blocks(elements: &[BitcodeElement], id: u32) -> impl Iterator<Item = &Block> {
    elements.iter().filter_map(BitcodeElement::as_block).filter(move |block| block.id == id)
}

pub fn find_block(elements: &[BitcodeElement], id: u32) -> Option<&Block> {
    blocks(elements, id).next()
}

pub fn text(characters: &[u64]) -> String {
    String::from_utf8_lossy(&characters.iter().map(|&it| it as u8).collect::<Vec<_>>()).into()
}
