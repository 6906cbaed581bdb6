package util;

import static org.junit.Assert.assertEquals;

import java.nio.ByteBuffer;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import org.junit.Test;

public class ChecksumTest {
    @Test
    public void givesTheCrcCheckValue() throws Exception {
        CRC32 sum = new CRC32();
        sum.update('1');
        sum.update("23456789".getBytes());
        assertEquals(0xCBF43926L, sum.getValue());
        sum.reset();
        assertEquals(0, sum.getValue());
    }

    @Test
    public void givesTheAdlerCheckValue() throws Exception {
        Adler32 sum = new Adler32();
        sum.update(ByteBuffer.wrap("123456789".getBytes()));
        assertEquals(0x091E01DEL, sum.getValue());
    }
}
