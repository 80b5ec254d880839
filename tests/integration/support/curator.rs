//! Writing to a server: with a token by the API, or signed in through the forms.

use std::io::Cursor;

use serde_json::{Value, json};

use super::{Page, Response, Server};

pub struct Curator<'a> {
    pub server: &'a Server,
    pub token: String,
}

pub struct Browser<'a> {
    server: &'a Server,
    pub cookie: String,
}

pub fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbImage::from_fn(width, height, |x, y| [x as u8, y as u8, 0].into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

impl<'a> Curator<'a> {
    pub fn new(server: &'a Server, token: String) -> Self {
        Self { server, token }
    }

    /// To a route under `/api/v1/`.
    pub fn try_send(
        &self,
        method: &str,
        route: &str,
        seen: Option<&str>,
        body: &[u8],
    ) -> Option<Response> {
        let bearer = format!("Bearer {}", self.token);
        let mut headers = vec![("Authorization", bearer.as_str())];
        headers.extend(seen.map(|tag| ("If-Match", tag)));
        self.server
            .try_send(method, &format!("/api/v1/{route}"), &headers, body)
    }

    pub fn send(&self, method: &str, route: &str, seen: Option<&str>, body: &Value) -> Response {
        self.try_send(method, route, seen, body.to_string().as_bytes())
            .unwrap()
    }

    pub fn upload(&self, route: &str, bytes: &[u8]) -> Response {
        self.try_send("POST", route, None, bytes).unwrap()
    }

    /// The new record's id.
    #[track_caller]
    pub fn add(&self, route: &str, record: Value) -> String {
        let added = self.send("POST", route, None, &record).expect(201).json();
        added["id"].as_str().unwrap().to_owned()
    }

    /// The address to give an illustration.
    pub fn add_image(&self, bytes: &[u8]) -> String {
        let added = self.upload("images", bytes).expect(201).json();
        added["image"].as_str().unwrap().to_owned()
    }

    /// With the record's present `ETag`.
    #[track_caller]
    pub fn patch(&self, route: &str, patch: Value) -> Response {
        let read = self.server.get(&format!("/api/v1/{route}")).expect(200);
        self.send("PATCH", route, Some(read.header("etag")), &patch)
    }

    pub fn withdraw(&self, route: &str) -> Response {
        self.send("DELETE", route, Some("*"), &json!({}))
    }

    pub fn revert(&self, id: &str, revision: i32) -> Response {
        let route = format!("history/{id}/revert");
        self.send("POST", &route, Some("*"), &json!({"revision": revision}))
    }

    pub fn sign_in(&self) -> Browser<'a> {
        let stranger = Browser::stranger(self.server);
        let answer = stranger
            .submit("/curate", &[], &[("token", &self.token)])
            .expect(303);
        let cookie = answer.header("set-cookie").split(';').next().unwrap();
        Browser {
            server: self.server,
            cookie: cookie.to_owned(),
        }
    }
}

impl<'a> Browser<'a> {
    pub fn stranger(server: &'a Server) -> Self {
        Self {
            server,
            cookie: String::new(),
        }
    }

    #[track_caller]
    pub fn page(&self, path: &str) -> Page {
        self.server
            .get_with(path, "Cookie", &self.cookie)
            .expect(200)
            .page()
    }

    /// Sends a form's `fields`, with what was `typed` in place of their values.
    pub fn submit(
        &self,
        action: &str,
        fields: &[(String, String)],
        typed: &[(&str, &str)],
    ) -> Response {
        self.submit_with_file(action, fields, typed, None)
    }

    pub fn submit_with_file(
        &self,
        action: &str,
        fields: &[(String, String)],
        typed: &[(&str, &str)],
        file: Option<(&str, &[u8])>,
    ) -> Response {
        let kept = fields
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
            .filter(|(name, _)| typed.iter().all(|(other, _)| other != name));
        let mut body = Vec::new();
        let mut part = |about: String, bytes: &[u8]| {
            body.extend(
                format!("--joint\r\nContent-Disposition: form-data; {about}\r\n\r\n").bytes(),
            );
            body.extend([bytes, b"\r\n"].concat());
        };
        for (name, value) in kept.chain(typed.iter().copied()) {
            part(
                format!("name=\"{name}\""),
                value.replace('\n', "\r\n").as_bytes(),
            );
        }
        if let Some((name, bytes)) = file {
            part(format!("name=\"file\"; filename=\"{name}\""), bytes);
        }
        body.extend(b"--joint--\r\n");
        let headers = [
            ("Cookie", self.cookie.as_str()),
            ("Content-Type", "multipart/form-data; boundary=joint"),
        ];
        self.server.send("POST", action, &headers, &body)
    }
}
