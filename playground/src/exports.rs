//! What the page calls: it fills the input, calls, and reads the reply.
#![expect(unsafe_code, reason = "the page finds these functions by their names")]

use std::cell::RefCell;

use serde_json::json;

use crate::requests;
use crate::session::Session;

thread_local! {
    static SESSION: RefCell<Option<Session>> = RefCell::default();
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static REPLY: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes room for the next call's input.
#[unsafe(no_mangle)]
extern "C" fn playground_input(size: usize) -> *mut u8 {
    INPUT.set(vec![0; size]);
    INPUT.with_borrow_mut(|input| input.as_mut_ptr())
}

/// The input is a request in JSON of this size, and then any file. So is the reply, and this gives the size of its JSON.
#[unsafe(no_mangle)]
extern "C" fn playground_call(request_size: usize) -> usize {
    let (input, mut reply) = (INPUT.take(), Vec::new());
    REPLY.take();
    let (request, file) = input.split_at(request_size);
    let json = match SESSION
        .with_borrow_mut(|session| requests::answer(session, request, file, &mut reply))
    {
        Ok(answer) => json!({ "answer": answer }).to_string(),
        Err(refusal) => json!({ "refusal": refusal.to_string() }).to_string(),
    };
    reply.splice(..0, json.bytes());
    REPLY.set(reply);
    json.len()
}

#[unsafe(no_mangle)]
extern "C" fn playground_reply() -> *const u8 {
    REPLY.with_borrow(|reply| reply.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn playground_reply_size() -> usize {
    REPLY.with_borrow(Vec::len)
}
