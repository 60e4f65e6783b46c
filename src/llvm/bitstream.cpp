// LLVM's reader of the bitstream that holds bitcode. bitstream.rs declares this.

#include "llvm/Bitstream/BitstreamReader.h"

using namespace llvm;

enum class Event : uint8_t { Enter, Record, Leave };

// For `Enter`, the number is the block's id, and the result says whether to read the block.
using Listener = bool (*)(void *State, Event, unsigned Number, const uint64_t *Fields, size_t Count);

static Error walk(BitstreamCursor &Stream, Listener Tell, void *State) {
  std::optional<BitstreamBlockInfo> Info;
  SmallVector<uint64_t, 64> Fields;
  size_t Depth = 0;
  do {
    auto Entry = BitstreamEntry::getError();
    unsigned Code = 0;
    if (Error E = Stream.advance().moveInto(Entry))
      return E;
    switch (Entry.Kind) {
    case BitstreamEntry::Error:
      return createStringError("malformed");
    case BitstreamEntry::EndBlock:
      --Depth, Tell(State, Event::Leave, 0, nullptr, 0);
      break;
    case BitstreamEntry::Record:
      Fields.clear();
      if (Error E = Stream.readRecord(Entry.ID, Fields).moveInto(Code))
        return E;
      Tell(State, Event::Record, Code, Fields.data(), Fields.size());
      break;
    case BitstreamEntry::SubBlock:
      if (Entry.ID == bitc::BLOCKINFO_BLOCK_ID) {
        if (Error E = Stream.ReadBlockInfoBlock().moveInto(Info))
          return E;
        Stream.setBlockInfo(Info ? &*Info : nullptr);
      } else if (!Tell(State, Event::Enter, Entry.ID, nullptr, 0)) {
        if (Error E = Stream.SkipBlock())
          return E;
      } else if (Error E = (++Depth, Stream.EnterSubBlock(Entry.ID))) {
        return E;
      }
    }
  } while (Depth > 0);
  return Error::success();
}

// Reads the first block after the magic number. Returns whether it is whole.
extern "C" bool dxil_walk_bitstream(const uint8_t *Data, size_t Length, Listener Tell, void *State) {
  BitstreamCursor Stream(ArrayRef(Data, Length));
  return !errorToBool(Stream.Read(32).takeError()) && !errorToBool(walk(Stream, Tell, State));
}
