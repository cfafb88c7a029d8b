package org.wavemu.emulator.meaning.memory;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX8;
import static org.wavemu.decoder.target.Generation.GFX9;

import java.util.List;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;

/**
 * The addresses and range checks of buffer instructions. A descriptor's choices are made in scalar
 * words, so that the lanes compute one short formula whatever it holds.
 *
 * @param index the record that each lane names
 * @param offset the byte in the record, without the scalar offset
 */
record BufferAddresses(
    Lowering at, BufferResource resource, Word stride, Word index, Word offset, Word scalarOffset) {

  static Place place(Lowering at) {
    Instruction instruction = at.instruction();
    BufferResource resource = BufferResource.read(at, Role.RESOURCE);
    List<Word> address = Operands.dwords(at, Role.ADDRESS);
    Word scalarOffset = Operands.orZero(at, Role.SOFFSET);
    Word immediate = at.word(instruction.get(Modifier.OFFSET));
    if (instruction.has(Modifier.ADDR64)) {
      Wide base = resource.base().add(scalarOffset.zeroExtend()).add(immediate.zeroExtend());
      return Place.vector(at, base, new Wide(address.get(0), address.get(1)));
    }

    Word lane = at.laneId().and(resource.addsLane().select(-1, 0));
    Word index = instruction.has(Modifier.IDXEN) ? address.getFirst().add(lane) : lane;
    Word offset = instruction.has(Modifier.OFFEN) ? address.getLast().add(immediate) : immediate;
    Word stride =
        instruction.name().contains("format")
            ? resource.stride()
            : resource.stride().or(resource.upperStrideBits());
    var addresses = new BufferAddresses(at, resource, stride, index, offset, scalarOffset);
    return resource.isWide() ? addresses.wide() : addresses.narrow();
  }

  private Place narrow() {
    Wide base = resource.base().add(scalarOffset.zeroExtend());
    Word position = recordStart().add(spread(offset));
    Place place = Place.vector(at, base, position.zeroExtend());
    Check check = at.target().atLeast(GFX10) ? selectedCheck() : impliedCheck();

    Word records = resource.records().low();
    Word size = check.countsScalarOffset ? Place.roomBelow(records, scalarOffset) : records;
    Word limit = check.offsetInRecord.select(stride, size);
    Word unlimited = check.offsetInRecord.or(check.offsetInBuffer).select(0, Place.UNLIMITED);
    // Before gfx9 a size in bytes covers the records before this one too.
    Word checked =
        at.target().before(GFX9) ? check.offsetInBuffer.select(position, offset) : offset;
    return place
        .onlyIf(resource.isBound().and(check.passes))
        .withRoom(Place.roomBelow(limit, checked).or(unlimited));
  }

  /**
   * A range check.
   *
   * @param passes whether the lane passes the part that is not about its offset
   * @param offsetInRecord whether the offset is held against the stride
   * @param offsetInBuffer whether it is held against the size in bytes
   */
  private record Check(
      Bit passes, Bit offsetInRecord, Bit offsetInBuffer, boolean countsScalarOffset) {}

  /** Up to gfx9 the check follows from the kind of buffer. Scratch has none. */
  private Check impliedCheck() {
    Bit indexed = at.graph().bit(at.instruction().has(Modifier.IDXEN));
    Bit checked = indexed.or(resource.addsLane().not());
    Bit structured = stride.notEqualTo(0).and(checked);
    if (at.target().atLeast(GFX9)) {
      structured = structured.and(indexed);
    } else if (at.target().atLeast(GFX8)) {
      structured = structured.and(resource.swizzled());
    }
    boolean early = at.target().before(GFX9);
    return new Check(
        structured.not().or(indexInRange()),
        structured.and(indexed).and(at.graph().bit(early)),
        checked.and(structured.not()),
        early);
  }

  private Check selectedCheck() {
    Word select = resource.outOfBoundsSelect();
    Bit raw = select.equalTo(3);
    Bit structured = select.equalTo(0).or(raw.and(resource.swizzled()).and(stride.notEqualTo(0)));
    Bit notEmpty = resource.records().low().notEqualTo(0);
    Bit passes = notEmpty.and(structured.or(select.equalTo(1)).not().or(indexInRange()));
    return new Check(passes, structured, raw.and(structured.not()), true);
  }

  private Bit indexInRange() {
    return index.lessThanUnsigned(resource.records().low());
  }

  /** On gfx12.5 offsets have 45 bits, include the scalar one, and are checked unless swizzled. */
  private Place wide() {
    Wide inRecord = offset.zeroExtend().add(scalarOffset.zeroExtend());
    Wide linear = Wide.unsignedProduct(index, stride).add(inRecord);
    Wide swizzled = recordStart().add(spread(inRecord.low())).zeroExtend();
    Word room = Place.roomBelow(resource.records(), linear);
    Word recordRoom = Place.roomBelow(stride.zeroExtend(), inRecord);
    Bit checksRecord = resource.outOfBoundsSelect().equalTo(1).and(stride.notEqualTo(0));
    return Place.vector(at, resource.base(), resource.swizzled().select(swizzled, linear))
        .withRoom(
            checksRecord
                .select(room.minUnsigned(recordRoom), room)
                .or(resource.swizzled().select(Place.UNLIMITED, 0)));
  }

  /** Where a record's first byte is. A linear buffer is one that interleaves a single record. */
  private Word recordStart() {
    Word inGroup = lowBits(resource.indexShift());
    Word group = index.andNot(inGroup).multiply(stride);
    return group.add(index.and(inGroup).shiftLeft(resource.elementShift()));
  }

  /** How far from its first byte a record has another. */
  private Word spread(Word inRecord) {
    Word inElement = lowBits(resource.elementShift());
    return inRecord.andNot(inElement).shiftLeft(resource.indexShift()).add(inRecord.and(inElement));
  }

  private Word lowBits(Word count) {
    return at.word(1).shiftLeft(count).subtract(1);
  }
}
