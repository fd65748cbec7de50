//! Pictures and pages of the open level or pack.

use std::path::Path;

use super::document::Document;
use super::export::PendingExport;
use super::picture::{PictureKind, PictureOrder, PictureRenderer, Subject};
use super::question::{FilePurpose, Question, Scope};
use crate::games::store::publishing::{Publication, Site, WebAddress, Work};
use crate::rules::level::{Pack, Solutions};

impl Document {
    /// Why the picture or page cannot be made, if that is known before it is given a name.
    pub fn obstacle_to(&self, purpose: FilePurpose) -> Option<String> {
        match purpose {
            FilePurpose::Page { scope, solutions, .. } => {
                Some(format!("The page cannot be published: {}.", self.publication(scope, solutions, None).err()?))
            }
            FilePurpose::Picture { kind, case, .. } => {
                Some(format!("The picture cannot be drawn: {}.", self.subject(kind, case).err()?))
            }
            FilePurpose::Level | FilePurpose::Pack(_) | FilePurpose::Table => None,
        }
    }

    /// Changes what the question of a name is for. The name that has been typed keeps all but its ending.
    pub fn change_the_purpose(&mut self, new: FilePurpose) {
        let Some(Question::Name { purpose, name }) = &mut self.question else { return };
        if let Some(stem) = name.strip_suffix(&format!(".{}", purpose.ending())) {
            *name = format!("{stem}.{}", new.ending());
        }
        *purpose = new;
    }

    pub(super) fn start_a_picture(
        &mut self,
        path: &Path,
        (kind, case): (PictureKind, usize),
        renderer: PictureRenderer,
    ) -> Result<(), String> {
        let subject = self.subject(kind, case)?;
        let order = PictureOrder { size: subject.usual_size(), sky: self.sky_of(&subject), subject };
        let file = renderer.start(&self.home.0, order);
        self.exports.push(PendingExport { file, path: path.into(), publication: None });
        Ok(())
    }

    pub(super) fn start_a_page(
        &mut self,
        path: &Path,
        (scope, solutions): (Scope, Solutions),
        renderer: PictureRenderer,
    ) -> Result<(), String> {
        let typed = self.page_address.trim();
        let address = if typed.is_empty() { None } else { Some(WebAddress::parse(typed)?) };
        let publication = self.publication(scope, solutions, address)?;
        let subject = self.subject(if scope == Scope::Pack { PictureKind::Cover } else { PictureKind::Puzzle }, 0)?;
        let order = PictureOrder { size: publication.preview_size(), sky: self.sky_of(&subject), subject };
        let file = renderer.start(&self.home.0, order);
        self.exports.push(PendingExport { file, path: path.into(), publication: Some(publication) });
        Ok(())
    }

    fn publication(
        &self,
        scope: Scope,
        solutions: Solutions,
        address: Option<WebAddress>,
    ) -> Result<Publication, String> {
        let work = match scope {
            Scope::Level => Work::of_a_level(self.session.level(), solutions)?,
            Scope::Pack => Work::of_a_pack(self.pack_to_show()?, solutions)?,
        };
        let site = Site::find(self.home.storage(), &self.home.0.site_folders);
        let unfetched = |_| "a part of the site has not arrived. Check the connection, and reload".to_owned();
        Ok(Publication { site: if self.is_in_a_browser() { site.map_err(unfetched)? } else { site? }, work, address })
    }

    fn subject(&self, kind: PictureKind, case: usize) -> Result<Subject, String> {
        let level = self.session.level();
        Ok(match kind {
            PictureKind::Puzzle => Subject::Puzzle(level.clone()),
            PictureKind::Solved => Subject::Solved(level.clone(), case),
            PictureKind::Animation if Subject::can_animate(level) => {
                Subject::Animation(level.clone(), Subject::USUAL_STEPS)
            }
            PictureKind::Animation => return Err("the level has no solution to show".into()),
            PictureKind::Cover => Subject::cover_of(self.pack_to_show()?),
        })
    }

    fn pack_to_show(&self) -> Result<&Pack, String> {
        let pack = &self.pack.as_ref().ok_or("no pack is open")?.pack;
        if pack.members.is_empty() { Err("the pack has no level yet".into()) } else { Ok(pack) }
    }

    fn sky_of(&self, subject: &Subject) -> Option<[[f32; 3]; 3]> {
        let is_of_the_pack = matches!(subject, Subject::Cover(_)) || self.is_in_the_pack();
        self.pack.as_ref().filter(|_| is_of_the_pack)?.pack.manifest.sky
    }
}
