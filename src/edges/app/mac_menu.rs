//! The menu bar of macOS. Quit in winit's own ends the process at once, where this one lets the game ask first.

use muda::{Menu, MenuEvent, MenuItem, PredefinedMenuItem as Usual, Submenu};
use winit::event_loop::EventLoopProxy;

use super::window_types::Message;

/// It works for as long as the result is kept.
pub fn install(proxy: EventLoopProxy<Message>) -> muda::Result<Menu> {
    let quit = MenuItem::new("Quit Solstice", true, "Cmd+Q".parse().ok());
    let (about, [line, last_line]) = (Usual::about(None, None), [Usual::separator(), Usual::separator()]);
    let (hide, hide_others, show_all) = (Usual::hide(None), Usual::hide_others(None), Usual::show_all(None));
    let program =
        Submenu::with_items("Solstice", true, &[&about, &line, &hide, &hide_others, &show_all, &last_line, &quit])?;
    let window = Submenu::with_items("Window", true, &[&Usual::minimize(None)])?;
    let menu = Menu::with_items(&[&program, &window])?;
    menu.init_for_nsapp();
    let quit = quit.id().clone();
    MenuEvent::set_event_handler(Some(std::sync::Arc::new(move |event: MenuEvent| {
        if event.id == quit {
            let _ = proxy.send_event(Message::Quit);
        }
    })));
    Ok(menu)
}
