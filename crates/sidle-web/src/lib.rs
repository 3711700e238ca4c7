//! Sidle's viewer in a browser: `sidle-viewer`, drawn by eframe with WebGL2.
//!
//! `static/main.js` does what only a page can: files, downloads and the address.

#![cfg(target_arch = "wasm32")]

#[path = "../../sidle/tests/sweep/fixed_hash.rs"]
mod fixed_hash;

use std::cell::RefCell;
use std::rc::Rc;

use eframe::egui;
use sidle_lab::Registry;
use sidle_viewer::{Page, Request};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The page round the viewer.
    pub type Surroundings;

    #[wasm_bindgen(method, js_name = pickFiles)]
    fn pick_files(this: &Surroundings);

    #[wasm_bindgen(method)]
    fn download(this: &Surroundings, name: &str, bytes: &[u8]);

    #[wasm_bindgen(method, js_name = copyLink)]
    fn copy_link(this: &Surroundings, address: &str);

    #[wasm_bindgen(method)]
    fn show(this: &Surroundings, title: &str, address: Option<String>, is_unsaved: bool);

    #[wasm_bindgen(method)]
    fn crash(this: &Surroundings, cause: &str);

    /// A file that was picked or dropped.
    pub type File;

    #[wasm_bindgen(method, getter)]
    fn path(this: &File) -> String;

    #[wasm_bindgen(method, getter)]
    fn bytes(this: &File) -> Vec<u8>;
}

thread_local! {
    /// For the panic hook, which may hold nothing that is bound to a thread.
    static SURROUNDINGS: RefCell<Option<Rc<Surroundings>>> = const { RefCell::new(None) };
}

/// A viewer that is running.
#[wasm_bindgen]
pub struct Viewer {
    page: Rc<RefCell<Page>>,
    egui: egui::Context,
}

#[wasm_bindgen]
impl Viewer {
    /// Opens the level among these files.
    pub fn open(&self, files: Vec<File>) {
        let files = files.iter().map(|file| (file.path().into(), file.bytes()));
        self.page.borrow_mut().add_files(files.collect());
        self.egui.request_repaint();
    }

    /// What is on show, as JSON.
    pub fn status(&self) -> String {
        self.page.borrow().status()
    }
}

/// Runs the viewer in a canvas, on what the address names.
#[wasm_bindgen]
pub async fn start(
    canvas: eframe::web_sys::HtmlCanvasElement,
    address: String,
    surroundings: Surroundings,
) -> Result<Viewer, JsValue> {
    let surroundings = Rc::new(surroundings);
    SURROUNDINGS.set(Some(surroundings.clone()));
    std::panic::set_hook(Box::new(|panic| {
        SURROUNDINGS
            .with_borrow(|page| page.iter().for_each(|page| page.crash(&panic.to_string())));
    }));
    let started = Rc::new(RefCell::new(None));
    let viewer = started.clone();
    let create = move |context: &eframe::CreationContext<'_>| {
        let egui = context.egui_ctx.clone();
        let page = Rc::new(RefCell::new(Page::new(&Registry::builtin(), &address, &egui)?));
        viewer.replace(Some(Viewer { page: page.clone(), egui }));
        Ok(Box::new(App { page, surroundings }) as Box<dyn eframe::App>)
    };
    let options = eframe::WebOptions { dithering: false, ..eframe::WebOptions::default() };
    eframe::WebRunner::new().start(canvas, options, Box::new(create)).await?;
    started.take().ok_or_else(|| "the viewer did not start".into())
}

/// The hash of a long run of moves here, and what it is on every other platform.
#[wasm_bindgen(js_name = hashesOfMoves)]
pub fn hashes_of_moves() -> Vec<u64> {
    vec![fixed_hash::of_long_run(), fixed_hash::EXPECTED]
}

struct App {
    page: Rc<RefCell<Page>>,
    surroundings: Rc<Surroundings>,
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        self.page.borrow_mut().read_input(input);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let mut page = self.page.borrow_mut();
        page.show(ui);
        for request in page.take_requests() {
            match request {
                Request::PickFiles => self.surroundings.pick_files(),
                Request::Download { name, bytes } => self.surroundings.download(&name, &bytes),
                Request::CopyLink(address) => self.surroundings.copy_link(&address),
            }
        }
        self.surroundings.show(&page.title(), page.address(), page.has_unsaved_edits());
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.extreme_bg_color.to_normalized_gamma_f32()
    }
}
