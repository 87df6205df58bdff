//! What the page calls: it fills the input, calls, and reads the reply.
#![expect(unsafe_code, reason = "the page finds these functions by their names")]

use std::cell::RefCell;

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

/// The input is a request in JSON of this size, and then any file. If this gives false, the reply
/// says why the request was refused.
#[unsafe(no_mangle)]
extern "C" fn playground_call(request_size: usize) -> bool {
    let input = INPUT.take();
    let (request, file) = input.split_at(request_size);
    let answer = SESSION.with_borrow_mut(|session| requests::answer(session, request, file));
    let is_answered = answer.is_ok();
    REPLY.set(answer.unwrap_or_else(|refusal| refusal.to_string().into()));
    is_answered
}

#[unsafe(no_mangle)]
extern "C" fn playground_reply() -> *const u8 {
    REPLY.with_borrow(|reply| reply.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn playground_reply_size() -> usize {
    REPLY.with_borrow(Vec::len)
}
