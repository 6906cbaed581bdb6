public class Open {
    //@ public model int size;
    int count; //@ in size;
    //@ private represents size = count;
}
