package nio;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;

import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.InvalidMarkException;
import java.nio.ReadOnlyBufferException;
import org.junit.Test;

public class ByteBufferTest {
    @Test
    public void readsInEitherOrder() throws Exception {
        ByteBuffer buffer = ByteBuffer.wrap(new byte[] {1, 2, 3, 4});
        assertEquals(258, buffer.getShort());
        assertEquals(0x0403, buffer.order(ByteOrder.LITTLE_ENDIAN).getShort());
        assertThrows(BufferUnderflowException.class, () -> buffer.get());
    }

    @Test
    public void readsBackWhatWasPut() throws Exception {
        ByteBuffer buffer = ByteBuffer.allocate(20).putLong(-2L).putDouble(1.5).putInt(7).flip();
        assertEquals(-2L, buffer.getLong());
        assertEquals(1.5, buffer.getDouble(), 0);
        assertEquals(4, buffer.remaining());
        assertThrows(BufferOverflowException.class, () -> buffer.putLong(0));
    }

    @Test
    public void aSliceSharesTheArray() throws Exception {
        byte[] array = {1, 2, 3};
        ByteBuffer slice = ByteBuffer.wrap(array, 1, 2).slice();
        slice.put(0, (byte) 9);
        assertArrayEquals(new byte[] {1, 9, 3}, array);
        assertEquals(1, slice.arrayOffset());
        assertEquals(ByteBuffer.wrap(new byte[] {9, 3}), slice);
    }

    @Test
    public void hidesItsArrayIfDirectOrReadOnly() throws Exception {
        assertFalse(ByteBuffer.allocateDirect(1).hasArray());
        assertThrows(ReadOnlyBufferException.class, () -> ByteBuffer.allocate(1).asReadOnlyBuffer().put((byte) 1));
    }

    @Test
    public void compactsAndForgetsTheMark() throws Exception {
        ByteBuffer buffer = ByteBuffer.wrap(new byte[] {1, 2, 3}).position(1).mark().compact();
        byte[] target = new byte[2];
        assertThrows(InvalidMarkException.class, () -> buffer.reset());
        buffer.flip().get(target);
        assertArrayEquals(new byte[] {2, 3}, target);
    }
}
